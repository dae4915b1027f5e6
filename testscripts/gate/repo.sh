# Usage: repo.sh DIR [FOLDER]
# Makes a gated repository, whose one commit holds main.c and, in FOLDER, research that passes.
set -eu
mkdir -p "$1/${2:-.}"
cd "$1"
git init -q
cp -R "$ROOT/testdata/baseline/." "${2:-.}"
echo research/overrides.log >"${2:-.}/.gitignore"
echo 'int main;' >main.c
git add -A
git commit -qm start
cite gate install -C "${2:-.}"
