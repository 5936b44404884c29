// What test runners and compilers print, with the timings, counts and order that vary between runs.
// A test is { name, file, fault }, and a fault is { kind, from, module, at, expected, got }.

const failing = (tests) => tests.filter(({ fault }) => fault);
const passing = (tests) => tests.filter(({ fault }) => !fault);
const script = (extension) => (id) => [
  `src/${id}/index.${extension}`,
  `test/${id}.test.${extension}`,
];

function nodeError({ kind, module, expected, got }) {
  return {
    absent: `Error: Cannot find module '../src/${module}'`,
    unexported: `TypeError: ${module}.load is not a function`,
    throws: "RangeError: Invalid array length",
    wrong: `AssertionError [ERR_ASSERTION]: expected ${got} to equal ${expected}`,
    outage: "Error: connect ECONNREFUSED 127.0.0.1:5432",
    timeout: "Error: Test timed out in 5000ms.",
  }[kind];
}

const frames = ({ file, fault }) => [...new Set([fault.at ?? file, file])];

export const RUNNERS = {
  jest: {
    files: script("js"),
    print: (tests, { int }) => [
      ...tests.flatMap((test) => [
        `${test.fault ? "FAIL" : "PASS"} ${test.file}${int(3) ? "" : ` (${int(9)}.${int(999)} s)`}`,
        ...(test.fault
          ? [
              `  ● ${test.fault.kind === "absent" ? "Test suite failed to run" : test.name}`,
              `    ${nodeError(test.fault)}`,
              ...frames(test).map((file) => `      at Object.<anonymous> (${file}:12:${int(40)})`),
            ]
          : []),
      ]),
      `Tests:       ${failing(tests).length} failed, ${passing(tests).length} passed, ${tests.length} total`,
      `Time:        ${int(20)}.${int(999)} s`,
    ],
  },
  tap: {
    files: script("mjs"),
    print: (tests, { int, hex }) => [
      "TAP version 13",
      ...tests.flatMap((test, index) => [
        `# Subtest: ${test.name}`,
        `${test.fault ? "not ok" : "ok"} ${index + 1} - ${test.name}`,
        `  duration_ms: ${int(90)}.${int(99999)}`,
        ...(test.fault
          ? [
              "  failureType: 'testCodeFailure'",
              `  error: "${nodeError(test.fault)} (request ${hex()})"`,
              ...frames(test).map((file) => `    file:///work/checks/app/${file}:7:3`),
            ]
          : []),
      ]),
      `# pass ${passing(tests).length}`,
      `# fail ${failing(tests).length}`,
    ],
  },
  pytest: {
    files: (id) => [`app/${id}.py`, `tests/test_${id}.py`],
    /** A module that cannot be imported ends the session before any test runs. */
    first: ["absent"],
    print(tests, { int, hex }) {
      const error = ({ kind, module, expected, got }) =>
        ({
          absent: `ModuleNotFoundError: No module named 'app.${module}'`,
          unexported: `AttributeError: module 'app.${module}' has no attribute 'load'`,
          throws: `KeyError: <Row object at 0x${hex()}>`,
          wrong: `assert ${got} == ${expected}`,
          outage: "psycopg.OperationalError: connection failed: Connection refused",
          timeout: "Failed: Timeout >5.0s",
        })[kind];
      return [
        `Using --randomly-seed=${int(1e9)}`,
        `collected ${tests.length} items`,
        ...tests.map(
          ({ file, fault }, index) =>
            `${file} ${fault ? "F" : "."}    [${Math.round((100 * (index + 1)) / tests.length)}%]`,
        ),
        ...failing(tests).flatMap((test) => [
          `${"_".repeat(20)} ${test.name} ${"_".repeat(20)}`,
          `tmp_path = PosixPath('/tmp/pytest-of-ci/pytest-${int(99)}/case0')`,
          ...frames(test).map((file) => `${file}:14: in call`),
          `E       ${error(test.fault)}`,
        ]),
        ...failing(tests).map(
          ({ file, name, fault }) => `FAILED ${file}::${name} - ${error(fault)}`,
        ),
        `===== ${failing(tests).length} failed, ${passing(tests).length} passed in ${int(9)}.${int(99)}s =====`,
      ];
    },
  },
  go: {
    files: (id) => [`${id}/${id}.go`, `${id}/${id}_test.go`],
    print: (tests, { int, hex }) =>
      tests.flatMap((test) => {
        const { file, name, fault } = test;
        const [folder, base] = file.split("/");
        const took = `0.${int(999)}s`;
        if (!fault) return `ok  \texample.com/app/${folder}\t${int(2) ? took : "(cached)"}`;
        const detail = {
          absent: `${file}:5:2: no required module provides package example.com/app/${fault.module}`,
          unexported: `${file}:9:14: undefined: ${fault.module}.Load`,
          throws: `panic: runtime error: index out of range [${int(9)}]\n\t/work/checks/app/${fault.at}:21 +0x${hex()}`,
          wrong: `    ${base}:17: got ${fault.got}, want ${fault.expected}`,
          outage: `    ${base}:11: dial tcp 127.0.0.1:5432: connect: connection refused`,
          timeout: `    ${base}:30: context deadline exceeded`,
        }[fault.kind];
        return ["absent", "unexported"].includes(fault.kind)
          ? [detail, `FAIL\texample.com/app/${folder} [build failed]`]
          : [`--- FAIL: ${name} (${took})`, detail, `FAIL\texample.com/app/${folder}\t${took}`];
      }),
  },
  cargo: {
    files: (id) => [`src/${id}.rs`, `tests/${id}_test.rs`],
    first: ["absent", "unexported"],
    print(tests, { int, hex }) {
      const unbuilt = failing(tests).filter(({ fault }) => this.first.includes(fault.kind));
      if (unbuilt.length > 0) {
        return [
          ...unbuilt.flatMap(({ file, fault }) => [
            `error[E0432]: unresolved import \`app::${fault.module}\``,
            ` --> ${file}:1:5`,
          ]),
          `error: could not compile \`app\` due to ${unbuilt.length} previous errors`,
        ];
      }
      const message = { outage: "Connection refused (os error 111)", timeout: "deadline elapsed" };
      return [
        `    Finished \`test\` profile target(s) in ${int(30)}.${int(99)}s`,
        `     Running target/debug/deps/app-${hex()}`,
        ...tests.map(({ name, fault }) => `test ${name} ... ${fault ? "FAILED" : "ok"}`),
        ...failing(tests).flatMap(({ name, file, fault }) => [
          `thread '${name}' (${int(99999)}) panicked at ${fault.at ?? file}:8:5:`,
          message[fault.kind] ?? `assertion \`left == right\` failed\n  left: ${fault.got}`,
        ]),
        `test result: ${passing(tests).length} passed; ${failing(tests).length} failed; finished in 0.${int(99)}s`,
      ];
    },
  },
  tsc: {
    files: script("ts"),
    /** A compiler has no database and no clock, and reports a fault where it is. */
    compiler: true,
    print: (tests) => [
      ...failing(tests).map(({ file, fault: { kind, module, at } }) => {
        const message = {
          absent: `TS2307: Cannot find module '../${module}' or its corresponding type declarations.`,
          unexported: `TS2305: Module '"../${module}"' has no exported member 'load'.`,
        }[kind];
        return `${at ?? file}(4,10): error ${message ?? "TS2322: Type 'string' is not assignable to type 'number'."}`;
      }),
      `Found ${failing(tests).length} errors.`,
    ],
  },
  shell: shellLoop({
    unexported: ({ module }) => `${module}_load: not found`,
    throws: ({ at }) => `${at}: line 9: division by 0 (error token is "0")`,
    wrong: ({ expected, got }) => `expected ${expected}, got ${got}`,
    outage: () => "psql: connection to server failed: Connection refused",
    timeout: () => "curl: (28) Operation timed out",
  }),
};

/** A check that says which test failed, and never why. */
export const REASONLESS = shellLoop({});

/** A loop in a shell script, which stops at the first failure. */
function shellLoop(own) {
  const reasons = { absent: ({ module }) => `cannot open lib/${module}.sh: No such file`, ...own };
  return {
    files: (id) => [`lib/${id}.sh`, `t/${id}.t`],
    ordered: true,
    print: (tests) =>
      failing(tests)
        .slice(0, 1)
        .map(({ file, fault }) => `${file}: ${reasons[fault.kind]?.(fault) ?? "went wrong"}`),
  };
}
