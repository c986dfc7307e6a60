// Extra certificates slow every start of Node. That wastes the tests' time and flatters each ratio to `node -e 0`.

/** Takes them out of this process's environment, and keeps their path for `onlineEnv`. */
export function setCertificatesAside() {
  if (process.env.NODE_EXTRA_CA_CERTS) process.env.CREDENCE_TEST_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS;
  delete process.env.NODE_EXTRA_CA_CERTS;
}

/** The environment for a program that downloads. */
export function onlineEnv(): NodeJS.ProcessEnv {
  return { NODE_EXTRA_CA_CERTS: process.env.CREDENCE_TEST_CA_CERTS, ...process.env };
}
