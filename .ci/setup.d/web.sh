# The browser that drives the web app in its tests, and the fonts that its screenshots are taken with.
source .ci/lib.sh

apt_install chromium fonts-inter fonts-jetbrains-mono
