"""Parsing XML without fetching or expanding anything that it points to."""

from typing import Any, TypeAlias

from lxml import etree

Element: TypeAlias = Any
SAFELY = {"resolve_entities": "internal", "no_network": True, "huge_tree": True, "remove_pis": True}


def parse_xml(data: bytes) -> Element:
    """The root of as much as can be parsed; an empty element if that is nothing."""
    root = etree.fromstring(data.lstrip() or b"<empty/>", etree.XMLParser(recover=True, remove_comments=True, **SAFELY))
    return etree.Element("empty") if root is None else root


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
