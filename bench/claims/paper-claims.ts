type Pair = readonly [truth: string, falsehood: string];

/** Claims about the four papers, written and labelled by a model. Each true one has a false twin of a kind that writers produce. */
export const PAPERS: readonly { citation: string; pairs: readonly Pair[] }[] = [
  {
    citation: "Lo et al., 2020",
    pairs: [
      [
        "S2ORC is a corpus of 81.1M English-language academic papers.",
        "S2ORC is a corpus of 8.1M English-language academic papers.",
      ],
      [
        "S2ORC has structured full text for about 8 million open access papers.",
        "S2ORC has structured full text for 81.1M open access papers.",
      ],
      [
        "S2ORC aggregates papers from hundreds of publishers and archives.",
        "S2ORC aggregates papers from hundreds of publishers and is funded by Google.",
      ],
      ["Papers without a title were removed from S2ORC.", "Papers without a title were kept in S2ORC."],
      [
        "S2ORC resolves 380.5M citation links between papers.",
        "S2ORC resolves 156.5M citation links between papers in total.",
      ],
      [
        "LaTeX source is converted into XML before its structure is extracted.",
        "XML documents are converted into LaTeX source before their structure is extracted.",
      ],
      ["In S2ORC, 28.9M papers have a PDF.", "In S2ORC, 52.2M papers have a PDF."],
      [
        "The English language filter reduces GROBID parsing errors [4].",
        "The English language filter causes GROBID parsing errors [4].",
      ],
    ],
  },
  {
    citation: "Cohan et al., 2020",
    pairs: [
      [
        "SPECTER learns document embeddings from the citation graph.",
        "SPECTER learns document embeddings from peer reviews.",
      ],
      [
        "SPECTER can be used downstream with no task-specific fine-tuning.",
        "SPECTER needs task-specific fine-tuning for downstream applications.",
      ],
      ["SPECTER is initialised from SciBERT.", "SciBERT is initialised from SPECTER."],
      [
        "SPECTER was trained on one Titan V GPU for two epochs.",
        "SPECTER was trained on one Titan V GPU for twenty epochs.",
      ],
      [
        "SPECTER is implemented in AllenNLP and uses the Adam optimizer.",
        "SPECTER is implemented in TensorFlow and uses the Adam optimizer.",
      ],
      [
        "In an online A/B test, SPECTER raised the clickthrough rate by 46.5%.",
        "In an online A/B test, SPECTER lowered the clickthrough rate by 46.5%.",
      ],
      [
        "SPECTER reaches an F1 of 86.4 on MeSH classification.",
        "SPECTER reaches an F1 of 86.4 on MAG classification.",
      ],
      [
        "SPECTER outperforms SciBERT on document classification.",
        "SciBERT outperforms SPECTER on document classification.",
      ],
      [
        "SciDocs includes citation prediction and paper recommendation.",
        "SciDocs includes citation prediction and machine translation.",
      ],
      [
        "The user activity tasks of SciDocs were built from a search engine's logs.",
        "The user activity tasks of SciDocs were built from citation contexts.",
      ],
    ],
  },
  {
    citation: "Krishna et al., 2023",
    pairs: [
      [
        "Of 162 surveyed papers on long-form summarization, 73% had no human evaluation.",
        "Of 162 surveyed papers on long-form summarization, 37% had no human evaluation.",
      ],
      [
        "Only two of the 44 papers released their raw annotations.",
        "Most of the 44 papers released their raw annotations.",
      ],
      ["PubMed is more extractive than SQuALITY.", "SQuALITY is more extractive than PubMed."],
      [
        "Fine-grained annotation gives narrower confidence intervals than coarse annotation.",
        "Coarse annotation gives narrower confidence intervals than fine-grained annotation.",
      ],
      [
        "Judging a random subset of a summary's units cuts the cost of annotation.",
        "Judging a random subset of a summary's units reduces inter-annotator variance.",
      ],
      ["Highlighted hints help annotators only in some cases.", "Highlighted hints always help annotators."],
      [
        "SuperPAL was the most accurate method for finding hints.",
        "BM25 was the most accurate method for finding hints.",
      ],
    ],
  },
  {
    citation: "Ammar et al., 2018",
    pairs: [
      [
        "The literature graph has over 280 million nodes.",
        "The literature graph has over 280 billion nodes.",
      ],
      [
        "The literature graph's nodes represent papers, authors and entities.",
        "The literature graph's nodes represent papers, patents and grants.",
      ],
      [
        "ScienceParse initialises its word embeddings with GloVe.",
        "ScienceParse initialises its word embeddings with fastText.",
      ],
      [
        "Entities are extracted from only the title and abstract of a paper.",
        "Entities are extracted from the whole body text of a paper.",
      ],
      [
        "The entity extraction model uses a two-layer bidirectional LSTM.",
        "The entity extraction model uses a convolutional network.",
      ],
    ],
  },
];
