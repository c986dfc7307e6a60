# yaml-language-server: $schema=../../schemas/chart.schema.json
# One agent plans, two build side by side, and a reviewer reads the merged work. An objection gets one repair.
name: plan-build-review
structure:
  roles:
    architect: { agentType: claude }
    engineer: { agentType: [claude, codex], reportsTo: architect }
    writer: { agentType: [claude, gemini] }
    reviewer: { agentType: [codex, claude] }
workflow:
  input:
    task: { type: string, description: The feature to build }
  steps:
    - type: assign
      role: architect
      task: "Plan this in ten lines at most, and change no file: ${input.task}"
    - type: parallel
      steps:
        - type: assign
          role: engineer
          task: "Build it with tests, and leave the docs alone: ${input.task}"
          input: ${step_0_result}
        - type: assign
          role: writer
          task: "Describe it in README.md, and change nothing else: ${input.task}"
          input: ${step_0_result}
    - type: review
      reviewer: reviewer
      rubric: The code and the README must agree.
    - type: condition
      check: not ${step_2_result.approved}
      then:
        type: sequential
        steps:
          - type: assign
            role: engineer
            task: "A reviewer objects. Mend this: ${step_2_result.issues}"
          - { type: review, reviewer: reviewer, subject: "${step_3_result}" }
  output: step_0_result
