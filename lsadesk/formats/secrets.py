"""Keeping private keys and exported passwords out of the index, whatever their files are called."""

import re

SECRET = "left out: a private key or a store of passwords"

# A manual that shows a key's frame around "..." holds no key.
_KEY = re.compile(
    r"-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?=.{0,400}?[A-Za-z\d+/]{40})"
    r".{0,20000}?(?:-----END [A-Z\d ]{0,40}-----|\Z)",
    re.S,
)
_STORE = re.compile(
    r"PuTTY-User-Key-File-\d|---- BEGIN SSH2 ENCRYPTED PRIVATE KEY|(?:#.*\n)*AGE-SECRET-KEY-1"
    r"|(?:<\?xml[^>]*>\s*)?<KeePassFile>|\[[\w -]+\]\s+aws_(?:access_key_id|secret_access_key)\s*="
    r"|machine\s+\S+\s+login\s+\S+\s+password\s"
    r'|\{\s*"encrypted":\s*(?:true|false),\s*"(?:folders|items|collections|passwordProtected|encKey\w+)"'
    r'|\{\s*"nextId":\s*\d+,\s*"logins"'
)
_PASSWORD_COLUMNS = frozenset({"password", "login_password", "passwort", "mot de passe", "contraseña"})
_ACCOUNT_COLUMNS = frozenset({"username", "user name", "login", "login name", "login_username", "url", "web site"})


def without_keys(text: str) -> str:
    return _KEY.sub("", text) if "PRIVATE KEY" in text else text


def is_secret(text: str) -> bool:
    """Whether the text is a key file or a password manager's export, and not writing that quotes a key."""
    head = text[:2000].lstrip()
    if _STORE.match(head) or (head.startswith("-----BEGIN") and _KEY.match(text.lstrip())):
        return True
    return is_password_header(re.split(r"[,;\t]", head.partition("\n")[0]))


def is_password_header(cells: list[str]) -> bool:
    names = {cell.strip(' "\r').lower() for cell in cells}
    return bool(names & _PASSWORD_COLUMNS and names & _ACCOUNT_COLUMNS)
