// Providers and agent CLIs share no code for "used up": a 429 or a 400 can mean either. Only their words tell.
const USED_UP =
  /insufficient_quota|exceeded your current quota|quota (?:exceeded|exhausted)|exhausted your .{0,30}(?:quota|capacity)|usage limit|hit your .{0,20}limit|limit reached|credit balance|out of credits|billing/i;
const PER_MINUTE = /per[ -]?min|rate limit reached/i;
const REFUSED =
  /invalid.{0,12}(?:api.?key|token)|api key not valid|authentication|unauthorized|not logged in|\/login/i;

/** `quota` when asking again soon cannot help: the account is used up, or its key is refused. */
export function classifyProviderFailure(message: string, httpStatus?: number): "quota" | "provider-error" {
  if (httpStatus === 401 || httpStatus === 402 || httpStatus === 403 || REFUSED.test(message)) return "quota";
  return USED_UP.test(message) && !PER_MINUTE.test(message) ? "quota" : "provider-error";
}
