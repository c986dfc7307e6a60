import { terms } from "../../text/similarity.js";

/** Everyday words beside those that papers use. It is short on purpose: level 2 knows meaning, and this is for level 1. */
const GROUPS =
  `heart attack, myocardial infarction | high blood pressure, hypertension | blood sugar, glucose | heart, cardiac,
  cardiovascular | kidney, renal | liver, hepatic | lung, pulmonary | brain, cerebral | skin, cutaneous | stomach, gastric
  | gut, intestinal, bowel | eye, ocular | cancer, tumor, tumour, carcinoma, malignancy | death, mortality, die | drug,
  medication, medicine | side effect, adverse event, adverse effect | doctor, physician, clinician | child, children, kid,
  pediatric | baby, infant, newborn | teenager, teen, adolescent | elderly, older adult, senior | woman, women, female | man,
  men, male | mouse, mice, murine | smoking, tobacco, cigarette | exercise, physical activity, workout | overweight, obesity
  | flu, influenza | vaccine, vaccination, immunization | illness, disease, disorder | treatment, therapy | sleeplessness,
  insomnia | tiredness, fatigue | coffee, caffeine | food, diet, nutrition | memory, recall | global warming, climate change
  | co2, carbon dioxide | sea, ocean, marine | rain, precipitation, rainfall | car, automobile, vehicle | cost, price, expense
  | pay, wage, salary, earnings | job, employment | worker, employee, staff | company, firm, business | city, urban | farming,
  agriculture | student, pupil, learner | remote work, telework, working from home | bug, defect, fault | programmer,
  developer | dataset, corpus | size, large, big | speed, fast, latency | drawback, limitation, weakness, disadvantage,
  downside | risk, danger, hazard | evaluate, assess, measure, benchmark | reduce, lower, decrease, cut | increase, raise,
  boost, elevate | improve, enhance | harm, impair, hurt, damage, disrupt | prevent, protect, avoid | buy, purchase | begin,
  start, onset`
    .split("|")
    .map((group) => group.split(",").map((phrase) => phrase.trim().replace(/\s+/g, " ")));

/** For each listed phrase that is among `asked`, its terms and the other ways to say it. */
export function synonymsIn(asked: ReadonlySet<string>): { terms: string[]; others: string[] }[] {
  return GROUPS.flatMap((group) =>
    group
      .filter((phrase) => terms(phrase).every((term) => asked.has(term)))
      .map((phrase) => ({ terms: terms(phrase), others: group.filter((other) => other !== phrase) })),
  );
}
