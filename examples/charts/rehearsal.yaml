# yaml-language-server: $schema=../../schemas/chart.schema.json
# Needs no model: the agents are shell commands. Try it in any git repository.
# The junior never gets it right and the senior needs a hint, so guide it with the word "hello".
name: rehearsal
agents:
  junior: { command: echo bye > greeting.txt; echo I wrote the greeting. }
  senior:
    {
      command: "if grep -qi hello; then echo hello > greeting.txt; echo Done.; else echo Which greeting?; fi",
    }
structure:
  roles:
    architect: { agentType: senior }
    engineer:
      agentType: junior
      reportsTo: architect
      verify: [{ type: command, run: "test $(wc -c < greeting.txt) = 6", name: greeting }]
workflow:
  steps:
    - { type: assign, role: engineer, task: Write the greeting in greeting.txt. }
