// Writes the few messages of onnx.proto that a text encoder needs. The numbers are its field numbers.
type Message = Uint8Array[];
type TensorData = Float32Array | Uint8Array | Int8Array | BigInt64Array;

/** Whole numbers and lists of them, or `{float}`. */
export type Attributes = Record<string, number | number[] | { float: number }>;

export const FLOAT = 1;
const INT64 = 7;
const VENDOR_OPERATORS = new Set(["MatMulNBits"]);

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.from([...bytes, Number(rest)]);
}

function integer(field: number, value: number): Message {
  return [varint(field * 8), varint(value)];
}

function nested(field: number, ...parts: Message[]): Message {
  const body = parts.flat();
  return [varint(field * 8 + 2), varint(body.reduce((size, part) => size + part.length, 0)), ...body];
}

function text(field: number, value: string): Message {
  return nested(field, [Buffer.from(value)]);
}

function bytesOf(data: TensorData): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

function elementType(data: TensorData): number {
  if (data instanceof Float32Array) return FLOAT;
  if (data instanceof BigInt64Array) return INT64;
  return data instanceof Uint8Array ? 2 : 3;
}

function attribute(name: string, value: Attributes[string]): Message {
  if (typeof value === "number") return nested(5, text(1, name), integer(3, value), integer(20, 2));
  if (Array.isArray(value))
    return nested(5, text(1, name), ...value.map((item) => integer(8, item)), integer(20, 7));
  return nested(5, text(1, name), [varint(2 * 8 + 5), bytesOf(Float32Array.of(value.float))], integer(20, 1));
}

/** Builds a model. Each method returns the name of the value that it makes. */
export class OnnxGraph {
  private readonly parts: Message[] = [];

  /** Token numbers for one text, shaped [1, length]. */
  input(name: string): string {
    const shape = nested(2, nested(1, integer(1, 1)), nested(1, text(2, "length")));
    this.parts.push(nested(11, text(1, name), nested(2, nested(1, integer(1, INT64), shape))));
    return name;
  }

  output(name: string, value: string): void {
    this.parts.push(nested(1, text(1, value), text(2, name), text(4, "Identity")));
    this.parts.push(nested(12, text(1, name), nested(2, nested(1, integer(1, FLOAT)))));
  }

  constant(data: TensorData, shape: readonly number[] = [data.length]): string {
    const name = `v${this.parts.length}`;
    const dims = shape.map((size) => integer(1, size));
    this.parts.push(
      nested(5, ...dims, integer(2, elementType(data)), text(8, name), nested(9, [bytesOf(data)])),
    );
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  op(type: string, inputs: readonly string[], attributes: Attributes = {}): string {
    const name = `v${this.parts.length}`;
    this.parts.push(
      nested(
        1,
        ...inputs.map((input) => text(1, input)),
        text(2, name),
        text(4, type),
        ...Object.entries(attributes).map(([key, value]) => attribute(key, value)),
        text(7, VENDOR_OPERATORS.has(type) ? "com.microsoft" : ""),
      ),
    );
    return name;
  }

  toBytes(): Buffer {
    return Buffer.concat([
      ...integer(1, 9),
      ...nested(7, text(2, "encoder"), ...this.parts),
      ...nested(8, text(1, ""), integer(2, 20)),
      ...nested(8, text(1, "com.microsoft"), integer(2, 1)),
    ]);
  }
}
