import { franc } from "franc-min";

const ENGLISH = /\b(?:the|of|and|that|with|is|are|were|for|this|from|by|have|has|which|not|it|to)\b/g;
/** Common words that English lacks. They tell short texts apart, where letter statistics cannot. */
const FOREIGN =
  /(?<!\p{L})(?:der|die|das|und|nicht|ist|mit|für|von|ein|eine|bei|le|les|des|est|une|et(?! al)|du|dans|pour|la|el|los|las|que|del|una|por|con|para|il|di|che|della|não|uma|em|het|een|van|och|att|är|nie|się|jest|ve|bir|yang|dan)(?!\p{L})/gu;

/** The ISO 639-3 code of a text's language, or `und` when there is too little to tell. Plain English is decided at a glance. */
export function detectLanguage(text: string): string {
  const glance = text.slice(0, 300);
  if ((glance.match(ENGLISH)?.length ?? 0) >= 4 && text.length < 5000) return "eng";
  // A paper in another language often opens with an English abstract.
  const sample =
    text.length < 5000 ? text.slice(0, 2000) : text.slice(text.length / 2 - 1000, text.length / 2 + 1000);
  const english = sample.match(ENGLISH)?.length ?? 0;
  const foreign = sample.toLowerCase().match(FOREIGN)?.length ?? 0;
  const otherLetters = sample.match(/(?![a-z\p{sc=Greek}])\p{L}/giu)?.length ?? 0;
  const isOtherScript = (sample.match(/[a-z]/gi)?.length ?? 0) < (sample.match(/\p{L}/gu)?.length ?? 0) / 2;
  if (!isOtherScript && english > foreign) return "eng";
  if (!isOtherScript && foreign + otherLetters < 2 && sample.length < 200) return "und";
  return franc(sample, { minLength: 5 });
}
