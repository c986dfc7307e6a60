# PHPUnit, and Composer for its class loader.
source .ci/lib.sh

apt_install phpunit composer
