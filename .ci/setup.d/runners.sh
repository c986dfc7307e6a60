# The test runners and package managers that `credence verify` is tested against.
source .ci/lib.sh
mkdir -p "$TOOLS/bin"

command -v make >/dev/null || apt_install make
command -v go >/dev/null || apt_install golang-go
command -v cargo >/dev/null || apt_install cargo
command -v mvn >/dev/null || apt_install maven default-jdk-headless
command -v pytest >/dev/null || apt_install python3-pytest python3-venv

# Projects in the tests link to $TOOLS/runners/node_modules.
once runners-node npm install --prefix "$TOOLS/runners" --no-audit --no-fund --loglevel=error \
  jest@30.5.2 vitest@4.1.12 mocha@12.0.3 typescript@5.9.3 turbo@2.11.14 pnpm@10.18.0 yarn@1.22.22 bun@1.5.0
for program in pnpm yarn bun; do ln -sf "$TOOLS/runners/node_modules/.bin/$program" "$TOOLS/bin/$program"; done

once runners-berry npm install --prefix "$TOOLS/berry" --no-audit --no-fund --loglevel=error @yarnpkg/cli-dist@4.9.2

install_django() { python3 -m venv "$TOOLS/django" && "$TOOLS/django/bin/pip" install -q "$@"; }
once runners-django install_django 'django>=4.2,<5.3'

install_poetry() { python3 -m venv "$TOOLS/poetry" && "$TOOLS/poetry/bin/pip" install -q "$@"; }
once runners-poetry install_poetry 'poetry>=2,<3'

# One build fills Maven's local repository with JUnit and the plugins, so that the tests can run offline.
warm_maven() {
  local folder
  folder="$(mktemp -d)"
  cp test/verify/fixtures/pom.xml "$folder"
  mkdir -p "$folder/src/test/java"
  echo 'class WarmTest { @org.junit.jupiter.api.Test void runs() {} }' >"$folder/src/test/java/WarmTest.java"
  mvn -B -q -f "$folder/pom.xml" test
  rm -rf "$folder"
}
once runners-maven warm_maven "$(cksum <test/verify/fixtures/pom.xml)"

install_gradle() {
  micromamba create -q -y -p "$TOOLS/gradle" -c conda-forge --no-deps "$1" >/dev/null
  ln -sf "$TOOLS/gradle/bin/gradle" "$TOOLS/bin/gradle"
}
if command -v micromamba >/dev/null; then once runners-gradle install_gradle gradle; else apt_install gradle; fi
