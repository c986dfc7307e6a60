# yaml-language-server: $schema=../../schemas/chart.schema.json
# Codex tries first. What it cannot get past the project's checks goes to Claude Code, and then to you.
name: escalate
structure:
  roles:
    architect:
      agentType: claude
      description: You take over what the engineer could not finish. Find the cause before you edit.
    engineer:
      agentType: codex
      reportsTo: architect
      confidence: { maxRetries: 1 }
workflow:
  steps:
    - { type: assign, role: engineer, task: "${input.task}" }
