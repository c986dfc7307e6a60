import { FLOAT, type OnnxGraph } from "./onnx-graph.js";
import type { Weight } from "./safetensors.js";

/** Trained layers by the name of their weights. Each gives a function that applies the layer to a value. */
export interface Layers {
  /** For an input that is `fixed`, it uses operators that the runtime works out once, as it loads. */
  linear(name: string): (input: string, fixed?: boolean) => string;
  norm(name: string): (input: string) => string;
  lookup(name: string): (ids: string) => string;
}

/** Eight bits for each weight, with one scale for each run of `block` weights. */
function quantize(values: Float32Array, block: number): { levels: Int8Array; scales: Float32Array } {
  const levels = new Int8Array(values.length);
  const scales = new Float32Array(values.length / block);
  for (let start = 0; start < values.length; start += block) {
    let largest = 1e-12;
    for (let i = start; i < start + block; i++) largest = Math.max(largest, Math.abs(values[i] as number));
    const scale = largest / 127;
    scales[start / block] = scale;
    for (let i = start; i < start + block; i++) levels[i] = Math.floor((values[i] as number) / scale + 0.5);
  }
  return { levels, scales };
}

export function createLayers(graph: OnnxGraph, weight: (name: string) => Weight, epsilon: number): Layers {
  return {
    // Scaling by block matters: DeBERTa has a few huge activations, which ruin one scale for a whole tensor.
    linear(name) {
      const { shape, values } = weight(`${name}.weight`);
      const [N = 0, K = 0] = shape;
      const block = [128, 64, 32].find((size) => K % size === 0) ?? 16;
      const { levels, scales } = quantize(values, block);
      const unsigned = new Uint8Array(levels.buffer).map((level) => level ^ 128);
      const packed = graph.constant(unsigned, [N, K / block, block]);
      const steps = graph.constant(scales, [N, K / block]);
      const bias = graph.constant(weight(`${name}.bias`).values);
      const attributes = { K, N, bits: 8, block_size: block, accuracy_level: 4 };
      return (input, fixed) => {
        if (!fixed) return graph.op("MatMulNBits", [input, packed, steps, "", "", bias], attributes);
        const signed = graph.op("Sub", [
          graph.op("Cast", [packed], { to: FLOAT }),
          graph.constant(Float32Array.of(128)),
        ]);
        const scaled = graph.op("Mul", [signed, graph.op("Unsqueeze", [steps, graph.integers(2)])]);
        return graph.op("Gemm", [input, graph.op("Reshape", [scaled, graph.integers(N, K)]), bias], {
          transB: 1,
        });
      };
    },
    norm(name) {
      const weights = ["weight", "bias"].map((part) => graph.constant(weight(`${name}.${part}`).values));
      return (input) => graph.op("LayerNormalization", [input, ...weights], { epsilon: { float: epsilon } });
    },
    lookup(name) {
      const { shape, values } = weight(`${name}.weight`);
      const { levels, scales } = quantize(values, shape[1] ?? 1);
      const table = graph.constant(levels, shape);
      const rowScales = graph.constant(scales, [scales.length, 1]);
      return (ids) => {
        const rows = graph.op("Cast", [graph.op("Gather", [table, ids])], { to: FLOAT });
        return graph.op("Mul", [rows, graph.op("Gather", [rowScales, ids])]);
      };
    },
  };
}
