import * as z from "zod";
import { CredenceError } from "../../errors.js";

export interface Weight {
  shape: number[];
  values: Float32Array;
}

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

const PREFIXES = ["", "bert.", "deberta.", "electra.", "roberta."];

function halfToFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  return (
    (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15))
  );
}

function damaged(problem: string): CredenceError {
  return new CredenceError(
    "model-unusable",
    `The model's weights cannot be read: ${problem}. Fetch them again.`,
  );
}

function readHeader(file: Buffer): { start: number; entries: Record<string, unknown> } {
  try {
    const start = 8 + Number(file.readBigUInt64LE(0));
    return { start, entries: { ...JSON.parse(file.toString("utf8", 8, start)) } };
  } catch {
    throw damaged("this is not a safetensors file");
  }
}

/** Looks up weights by name, with or without the architecture's prefix. */
export function openSafetensors(file: Buffer): (name: string) => Weight {
  const { start, entries } = readHeader(file);
  const halves = Float32Array.from({ length: 65536 }, (_, bits) => halfToFloat(bits));
  return (name) => {
    const entry = entrySchema.safeParse(PREFIXES.map((prefix) => entries[prefix + name]).find(Boolean));
    if (!entry.success) throw damaged(`${name} is missing`);
    const { dtype, shape, data_offsets: offsets } = entry.data;
    if (start + offsets[1] > file.length) throw damaged("the file is cut short");
    // Copied, because a typed array must start on a multiple of its element size.
    const { buffer } = new Uint8Array(file.subarray(start + offsets[0], start + offsets[1]));
    if (buffer.byteLength % (dtype === "F32" ? 4 : 2) !== 0) throw damaged(`${name} has a broken length`);
    if (dtype === "F32") return { shape, values: new Float32Array(buffer) };
    if (dtype !== "F16") throw damaged(`${name} is ${dtype}, not F16 or F32`);
    const bits = new Uint16Array(buffer);
    const values = new Float32Array(bits.length);
    for (let i = 0; i < bits.length; i++) values[i] = halves[bits[i] as number] as number;
    return { shape, values };
  };
}
