# The default and the multilingual local models, each in a state folder of its own, pulled as a user would.
source .ci/lib.sh

# For scanned pages.
apt_install tesseract-ocr tesseract-ocr-eng poppler-utils

pull() {
  local home="$TOOLS/$1"
  shift
  # A set without a selector is the first release's, which a pull completes.
  grep -qs '"selector"' "$home/models/models.json" && return
  node scripts/build.mjs
  CREDENCE_HOME="$home" node dist/credence.cjs models pull "$@" >/dev/null
}

pull research-home
pull research-home-multilingual --multilingual
