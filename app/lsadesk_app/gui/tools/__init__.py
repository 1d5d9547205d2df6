"""The Tools menu: assessing texts, and linking languages."""
