# The body of action.yml. It takes BASE, BEFORE, TASK and FAIL_ON from the environment.
set -euo pipefail

stop() {
  echo "::error title=Credence::$1"
  exit 2
}

base=$BASE before=${BEFORE:-} task=${TASK:-} fail_on=$FAIL_ON
# The project's checks must not inherit names as common as these.
unset BASE BEFORE TASK FAIL_ON
case "$fail_on" in escalate | retry | never) ;; *) stop "fail-on must be escalate, retry or never." ;; esac
[ -n "$base" ] || stop "This event names no base. Set the base input."

# A default checkout holds one commit, and so no merge base.
if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
  git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)" || stop "Cannot fetch the history. Check out with fetch-depth: 0."
fi
target=$(git rev-parse --quiet --verify --end-of-options "origin/$base^{commit}") ||
  target=$(git fetch --quiet --no-tags --end-of-options origin "$base" && git rev-parse FETCH_HEAD) ||
  target=$(git rev-parse --quiet --verify --end-of-options "$base^{commit}") ||
  stop "Cannot find the base. Check the base input."
fork=$(git merge-base HEAD "$target") || stop "This commit shares no history with the base."
# A push to the base itself is judged against what the branch held before it. Where that is gone, or the
# branch is new, against the last commit's parent.
if [ -n "$before" ] && [ "$fork" = "$(git rev-parse HEAD)" ]; then
  git cat-file -e "$before^{commit}" 2>/dev/null || git fetch --quiet --no-tags --end-of-options origin "$before" 2>/dev/null || true
  fork=$(git merge-base HEAD "$before" 2>/dev/null || git rev-parse --quiet --verify 'HEAD^' || git hash-object -w -t tree /dev/null)
fi

reports=$(mktemp -d "$RUNNER_TEMP/credence.XXXXXX")
status=0
CREDENCE_HOME="$reports/state" node "$GITHUB_ACTION_PATH/dist/credence.cjs" verify --base "$fork" --task="$task" \
  --format github --format "markdown=$reports/report.md" --format "sarif=$reports/report.sarif" || status=$?

# A crash also exits 1, but leaves no report.
[ -s "$reports/report.sarif" ] || stop "The work could not be judged. The log above says why."
case "$status" in
  0) action=accept ;;
  1) action=retry ;;
  3) action=escalate ;;
  *) exit "$status" ;;
esac
cat "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
printf 'action=%s\nmarkdown=%s\nsarif=%s\n' "$action" "$reports/report.md" "$reports/report.sarif" >>"$GITHUB_OUTPUT"

case "$fail_on:$action" in never:* | retry:escalate) exit 0 ;; *) exit "$status" ;; esac
