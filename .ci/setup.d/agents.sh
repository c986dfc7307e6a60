# The real agent CLIs, which the tests run against a scripted model. They stay off PATH:
# test/support/agent-harness.ts is the only way in.
source .ci/lib.sh

command -v ip >/dev/null || apt_install iproute2

# install_agent NAME PACKAGE@VERSION. A throwaway HOME keeps install scripts away from the user's settings.
install_agent() {
  local prefix="$TOOLS/agents/$1"
  mkdir -p "$prefix/install-home"
  npm_config_userconfig="$(npm config get userconfig)" npm_config_cache="$(npm config get cache)" HOME="$prefix/install-home" \
    npm install --prefix "$prefix" --no-audit --no-fund --loglevel=error "$2"
  rm -rf "$prefix/install-home"
}

once agent-claude install_agent claude @anthropic-ai/claude-code@2.1.358
once agent-codex install_agent codex @openai/codex@0.177.3
once agent-gemini install_agent gemini @google/gemini-cli@0.72.0
once agent-opencode install_agent opencode opencode-ai@1.19.5
once agent-copilot install_agent copilot @github/copilot@1.0.102
