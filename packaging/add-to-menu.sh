#!/bin/sh
# Adds Skill Studio, from where this folder lies now, to the desktop's menu of applications.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
{
  grep -v -e '^Exec=' -e '^Icon=' "$here/skill-studio.desktop"
  printf 'Exec="%s/skill-studio" %%F\nIcon=%s/skill-studio.svg\n' "$here" "$here"
} >"$menu/skill-studio.desktop"
echo "Added $menu/skill-studio.desktop"
