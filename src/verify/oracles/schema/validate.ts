import { Ajv, type ErrorObject, type Options } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";

export interface Violation {
  path: string[];
  message: string;
}

// `$data` lets one value constrain another, as in `maximum: { $data: "1/limit" }`.
const OPTIONS: Options = { allErrors: true, strict: false, logger: false, $data: true };

function violationOf({ instancePath, message = "is not valid", params }: ErrorObject): Violation {
  const path = instancePath
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const particular = params.additionalProperty ?? params.allowedValues ?? params.allowedValue;
  return { path, message: particular === undefined ? message : `${message} (${JSON.stringify(particular)})` };
}

/** Takes the draft that `$schema` names: 2019-09, 2020-12 (the default) or an older one as draft 7. Throws on a bad schema. */
export function compileSchema(schema: unknown): (data: unknown) => Violation[] {
  if (typeof schema !== "object" || schema === null) throw new Error("the schema is not a mapping");
  const { $schema: draft, ...rest } = schema as Record<string, unknown>;
  const Validator = /draft-0\d/.test(String(draft)) ? Ajv : /2019/.test(String(draft)) ? Ajv2019 : Ajv2020;
  const ajv = new Validator(OPTIONS);
  formats.default(ajv);
  const validate = ajv.compile(rest);
  return (data) => (validate(data) ? [] : (validate.errors ?? []).map(violationOf));
}
