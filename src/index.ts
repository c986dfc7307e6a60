export * from "./confidence/index.js";
export { CredenceError } from "./platform/errors.js";
