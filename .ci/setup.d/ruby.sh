# Ruby's test runners.
source .ci/lib.sh

apt_install ruby ruby-rspec ruby-minitest ruby-test-unit rake bundler
