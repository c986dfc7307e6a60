# yaml-language-server: $schema=../../schemas/chart.schema.json
# Three agents try the same task. Of the patches that pass, the one most like the others is shown to you.
name: best-of-three
limits: { tokens: 10000000, attempts: 9 }
structure:
  roles:
    engineer:
      agentType: [claude, codex, gemini]
      minInstances: 3
      confidence: { maxRetries: 1 }
workflow:
  steps:
    - { type: assign, role: engineer, task: "${input.task}" }
    - { type: approve, approver: human, subject: "${step_0_result}" }
