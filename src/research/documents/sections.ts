const BACK_MATTER =
  /^(?:[\dIVX]{1,4}\.? )?(?:references?(?: and notes| cited)?|bibliography|works cited|literature(?: cited)?|acknowledge?ments?|literatur(?:verzeichnis)?|références|bibliographie|referencias|bibliografía):?$/i;

/** Whether a heading opens a part that says nothing about the subject: references and thanks. */
export function isBackMatter(heading: string | undefined): boolean {
  return heading !== undefined && BACK_MATTER.test(heading.trim());
}
