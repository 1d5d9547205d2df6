#!/bin/sh
# Adds this folder's LSA Desk to your applications menu, and the lsadesk command to ~/.local/bin.
# With --remove, takes them away again. Your libraries and notes are left alone.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
command=$HOME/.local/bin/lsadesk
entry=applications/lsadesk.desktop

for file in $entry icons/hicolor/scalable/apps/lsadesk.svg metainfo/org.lsadesk.LSADesk.metainfo.xml; do
    if [ "${1:-}" = --remove ]; then rm -f "$share/$file"; else install -Dm644 "$here/share/$file" "$share/$file"; fi
done
if [ "${1:-}" = --remove ]; then
    if [ "$(readlink "$command")" = "$here/lsadesk" ]; then rm "$command"; fi
    exit
fi
mkdir -p "${command%/*}"
ln -sf "$here/lsadesk" "$command"
# The desktop's PATH may not have ~/.local/bin.
{ grep -v '^Exec=' "$here/share/$entry"; printf 'Exec="%s" window %%f\n' "$command"; } >"$share/$entry"
echo "LSA Desk is in your applications menu. Keep this folder where it is."
