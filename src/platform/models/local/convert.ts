import * as z from "zod";
import { CredenceError } from "../../errors.js";
import { createLayers, type Layers } from "./layers.js";
import { OnnxGraph } from "./onnx-graph.js";
import { openSafetensors, type Weight } from "./safetensors.js";

const common = {
  hidden_act: z.literal("gelu"),
  hidden_size: z.int(),
  layer_norm_eps: z.number(),
  max_position_embeddings: z.int(),
  num_attention_heads: z.int(),
  num_hidden_layers: z.int(),
};

/** BERT and its close kin, and DeBERTa as its third version sets it up. Any other setting would need another graph. */
const architectureSchema = z.union([
  z.object({
    ...common,
    model_type: z.enum(["bert", "electra", "roberta", "xlm-roberta"]),
    pad_token_id: z.int().nullish(),
    position_embedding_type: z.literal("absolute").optional(),
  }),
  z.object({
    ...common,
    model_type: z.literal("deberta-v2"),
    position_buckets: z.int().positive(),
    position_biased_input: z.literal(false),
    share_att_key: z.literal(true),
    norm_rel_ebd: z.literal("layer_norm"),
    type_vocab_size: z.literal(0),
    conv_kernel_size: z.literal(0).optional(),
  }),
]);

export type Architecture = z.infer<typeof architectureSchema>;

/** What a model gives: a vector for each token, scores for the whole text, or each token's odds of starting and ending an answer. */
export type Head = "tokens" | "classes" | "spans";

const CLASSIFIERS: Readonly<Record<Architecture["model_type"], readonly [string, string, string]>> = {
  bert: ["pooler.dense", "Tanh", "classifier"],
  "deberta-v2": ["pooler.dense", "Gelu", "classifier"],
  electra: ["classifier.dense", "Gelu", "classifier.out_proj"],
  roberta: ["classifier.dense", "Tanh", "classifier.out_proj"],
  "xlm-roberta": ["classifier.dense", "Tanh", "classifier.out_proj"],
};

/** Throws unless `config` (a model's config.json) describes a model that `convertToOnnx` can build. */
export function architectureOf(config: unknown, source: string): Architecture {
  const parsed = architectureSchema.safeParse(config);
  if (parsed.success) return parsed.data;
  const message = `${source} has no ONNX file, and only BERT, RoBERTa, ELECTRA and DeBERTa-v3 models can be converted here. Export it to ONNX and name that folder.`;
  throw new CredenceError("model-unusable", message);
}

/** For each pair of positions, the row of DeBERTa's table of distances: exact when near, logarithmic when far. */
function distanceRows(positions: number, buckets: number): BigInt64Array {
  const near = buckets / 2;
  return BigInt64Array.from({ length: positions * positions }, (_, cell) => {
    const distance = Math.floor(cell / positions) - (cell % positions);
    const size = Math.abs(distance);
    const far = Math.ceil((Math.log(size / near) / Math.log((positions - 1) / near)) * (near - 1)) + near;
    const bucket = size <= near ? distance : Math.sign(distance) * far;
    return BigInt(Math.max(0, Math.min(2 * buckets - 1, bucket + buckets)));
  });
}

interface Distances {
  /** [2 × buckets, hidden] */
  table: string;
  /** [heads, length, length], and the same with its last two axes swapped. */
  rows: string;
  swapped: string;
}

function relativeDistances(
  graph: OnnxGraph,
  layers: Layers,
  model: Extract<Architecture, { model_type: "deberta-v2" }>,
  table: Weight,
  length: string,
): Distances {
  const positions = model.max_position_embeddings;
  const all = graph.constant(distanceRows(positions, model.position_buckets), [positions, positions]);
  const square = graph.op("Slice", [
    all,
    graph.integers(0, 0),
    graph.op("Concat", [length, length], { axis: 0 }),
  ]);
  const rows = graph.op("Expand", [square, graph.integers(model.num_attention_heads, 1, 1)]);
  return {
    table: layers.norm("encoder.LayerNorm")(graph.constant(table.values, table.shape)),
    rows,
    swapped: graph.op("Transpose", [rows], { perm: [0, 2, 1] }),
  };
}

function attend(
  graph: OnnxGraph,
  layers: Layers,
  model: Architecture,
  name: string,
  input: string,
  distances?: Distances,
): string {
  const heads = model.num_attention_heads;
  const width = model.hidden_size / heads;
  const project = (part: string): ReturnType<Layers["linear"]> =>
    layers.linear(`${name}.${part}${distances ? "_proj" : ""}`);
  const [query, key, value] = [project("query"), project("key"), project("value")];
  const split = (x: string, perm: number[]): string =>
    graph.op("Transpose", [graph.op("Reshape", [x, graph.integers(-1, heads, width)])], { perm });
  const byRow = (x: string): string => split(x, [1, 0, 2]);
  const byColumn = (x: string): string => split(x, [1, 2, 0]);
  const queries = byRow(query(input));
  const keys = key(input);
  let scores = graph.op("MatMul", [queries, byColumn(keys)]);
  if (distances) {
    const towards = (content: string, position: string, rows: string): string =>
      graph.op("GatherElements", [graph.op("MatMul", [content, byColumn(position)]), rows], { axis: 2 });
    const contentToPosition = towards(queries, key(distances.table, true), distances.rows);
    const positionToContent = towards(byRow(keys), query(distances.table, true), distances.swapped);
    const turned = graph.op("Transpose", [positionToContent], { perm: [0, 2, 1] });
    scores = graph.op("Sum", [scores, contentToPosition, turned]);
  }
  const scale = graph.constant(Float32Array.of(1 / Math.sqrt(width * (distances ? 3 : 1))));
  const weights = graph.op("Softmax", [graph.op("Mul", [scores, scale])]);
  const mixed = graph.op("Transpose", [graph.op("MatMul", [weights, byRow(value(input))])], {
    perm: [1, 0, 2],
  });
  return graph.op("Reshape", [mixed, graph.integers(-1, model.hidden_size)]);
}

/**
 * Builds an 8-bit ONNX model from a publisher's own weights, so that nobody needs Python or a third
 * party's export. It takes one text at a time, which is why it needs no attention mask.
 */
export function convertToOnnx(model: Architecture, file: Buffer, head: Head): Buffer {
  const graph = new OnnxGraph();
  const weight = openSafetensors(file);
  const layers = createLayers(graph, weight, model.layer_norm_eps);
  const tokens = (name: string): string => graph.op("Reshape", [graph.input(name), graph.integers(-1)]);
  const ids = tokens("input_ids");
  const length = graph.op("Shape", [ids]);
  let hidden = layers.lookup("embeddings.word_embeddings")(ids);
  let distances: Distances | undefined;
  if (model.model_type !== "deberta-v2") {
    // RoBERTa counts positions from just past its padding token, and has one type of token.
    const isRoberta = model.model_type.endsWith("roberta");
    const first = isRoberta ? (model.pad_token_id ?? 1) + 1 : 0;
    const all = graph.integers(...[...Array(model.max_position_embeddings).keys()].slice(first));
    const places = layers.lookup("embeddings.position_embeddings")(
      graph.op("Slice", [all, graph.integers(0), length]),
    );
    const types = layers.lookup("embeddings.token_type_embeddings")(
      isRoberta ? graph.integers(0) : tokens("token_type_ids"),
    );
    hidden = graph.op("Sum", [hidden, places, types]);
  } else distances = relativeDistances(graph, layers, model, weight("encoder.rel_embeddings.weight"), length);
  hidden = layers.norm("embeddings.LayerNorm")(hidden);

  const addBack = (name: string, change: string): string =>
    layers.norm(`${name}.LayerNorm`)(graph.op("Add", [layers.linear(`${name}.dense`)(change), hidden]));
  for (let index = 0; index < model.num_hidden_layers; index++) {
    const name = `encoder.layer.${index}`;
    hidden = addBack(
      `${name}.attention.output`,
      attend(graph, layers, model, `${name}.attention.self`, hidden, distances),
    );
    hidden = addBack(
      `${name}.output`,
      graph.op("Gelu", [layers.linear(`${name}.intermediate.dense`)(hidden)]),
    );
  }
  if (head === "classes") {
    const [pool, activation, classify] = CLASSIFIERS[model.model_type];
    const first = layers.linear(pool)(graph.op("Gather", [hidden, graph.integers(0)]));
    hidden = layers.linear(classify)(graph.op(activation, [first]));
  } else if (head === "spans") hidden = layers.linear("qa_outputs")(hidden);
  graph.output(head, hidden);
  return graph.toBytes();
}
