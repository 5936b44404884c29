title: Settle up
feature_slug: settle-up
verdict: SUITABLE
suitability_assessment: |
  tally can add up expenses, but cannot say **who pays whom**. The work splits into small modules
  with plain data between them, so every interface can be written down now.

  The workers are scripted. Each wave shows one thing that the Assisted mode adds:
  `settle` breaks a test and is sent back to repair it, `currency` claims a test that it does not
  own, and `guide` asks you a question.

interface_contracts:
  - name: parseExpenses
    location: src/parse.js
    description: Reads one expense per line.
    definition: |
      /** @returns {{ payer: string, cents: number, label: string }[]} */
      export function parseExpenses(text) {}
  - name: splitEvenly
    location: src/split.js
    description: Whole cents that add up to the amount.
    definition: |
      /** @returns {number[]} */
      export function splitEvenly(cents, people) {}
  - name: balancesOf
    location: src/balances.js
    description: A positive balance is owed money.
    definition: |
      /** @returns {Map<string, number>} */
      export function balancesOf(expenses) {}
  - name: settle
    location: src/settle.js
    description: Transfers that bring every balance to zero.
    definition: |
      /** @returns {{ from: string, to: string, cents: number }[]} */
      export function settle(balances) {}

file_ownership:
  - { wave: 1, agent: parse, action: new, file: src/parse.js }
  - { wave: 1, agent: parse, action: new, file: src/parse.test.js }
  - { wave: 1, agent: split, action: new, file: src/split.js }
  - { wave: 1, agent: split, action: new, file: src/split.test.js }
  - { wave: 1, agent: settle, action: new, file: src/settle.js }
  - { wave: 1, agent: settle, action: new, file: src/settle.test.js }
  - { wave: 2, agent: balances, action: new, file: src/balances.js }
  - { wave: 2, agent: balances, action: new, file: src/balances.test.js }
  - { wave: 2, agent: currency, action: modify, file: src/money.js }
  - { wave: 3, agent: cli, action: modify, file: src/cli.js }
  - { wave: 3, agent: cli, action: modify, file: src/cli.test.js }
  - { wave: 3, agent: guide, action: new, file: docs/settling-up.md }

waves:
  - number: 1
    agents:
      - id: parse
        task: Read expenses from text. Implement `parseExpenses`, and name the line of any mistake.
        files: [src/parse.js, src/parse.test.js]
      - id: split
        task: Split an amount evenly. Implement `splitEvenly` so that no cent is lost.
        files: [src/split.js, src/split.test.js]
      - id: settle
        task: Turn balances into transfers. Implement `settle`, paying the largest debt first.
        files: [src/settle.js, src/settle.test.js]
  - number: 2
    agents:
      - id: balances
        task: Work out who is owed what. Implement `balancesOf` with `splitEvenly`.
        files: [src/balances.js, src/balances.test.js]
        dependencies: [parse, split]
      - id: currency
        task: Format any currency. Give `formatCents` a second argument that defaults to USD.
        files: [src/money.js]
  - number: 3
    agents:
      - id: cli
        task: Print who pays whom. After the total, `report` lists each transfer from `settle`.
        files: [src/cli.js, src/cli.test.js]
        dependencies: [balances, currency, settle]
      - id: guide
        task: Explain settling up. Write one short page with an example.
        files: [docs/settling-up.md]
        dependencies: [balances]

quality_gates:
  level: standard
  gates:
    - type: test
      command: node --test src/*.test.js
      required: true

pre_mortem:
  overall_risk: low
  rows:
    - scenario: Rounding loses a cent, and balances never reach zero.
      likelihood: medium
      impact: medium
      mitigation: Amounts are whole cents, and the first shares take the remainder.

post_merge_checklist:
  groups:
    - title: Try it
      items:
        - description: The report names each transfer.
          command: npm test
