// Keeps each test file away from the developer's own state and git settings.
import { setCertificatesAside } from "./certificates.js";
import { GIT_ENV, tempFolder } from "./project.js";

for (const name of Object.keys(process.env)) {
  if (/^(CREDENCE_(?!TEST_)|OTEL_|FORCE_COLOR)/.test(name)) delete process.env[name];
}
Object.assign(process.env, GIT_ENV, { CREDENCE_HOME: tempFolder("home") });
setCertificatesAside();
