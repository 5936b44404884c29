// For each language, a scaffold and edits to it: [what is there, what replaces it, what that breaks].
// An edit that breaks nothing is free. No two edits of one sample touch the same line.
export type Edit = [from: string, to: string, breaks?: string];
export interface Sample {
  path: string;
  comment: string;
  code: string;
  /** Each list holds the edits to one line, of which a case makes at most one. */
  edits: Edit[][];
  /** New declarations. */
  added: string;
}

const typescript: Sample = {
  path: "src/store.ts",
  comment: "//",
  code: `import type { Db } from "./db";
export const LIMIT = 10;
export const defaults: Record<string, number> = {};
export type Mode = "read" | "write";
export enum Level { Low, High }
export interface Options {
  name: string; depth?: number;
  onDone(error: Error | null): void;
  nested: { a: string; b: Item[] };
}
export function find(id: string): Item;
export function find(ids: string[]): Item[];
export function find(id: unknown): unknown { throw todo(); }
export function pick<T extends Item>(all: T[], from: number, to: number, step = 1): T { throw todo(); }
export const load = async (_path: string): Promise<Item> => { throw todo(); };
@Injectable()
export class Store<K> implements Source {
  private cache = new Map();
  constructor(readonly db: Db) {}
  @Logged() get(key: K): Item { throw todo(); }
  static open(): void {}
}
const todo = () => new Error();
`,
  added: "export function extra(a: number) {}\ninterface Other { id: string }",
  edits: [
    [
      ["LIMIT = 10", "LIMIT = 20", "LIMIT"],
      ["export const LIMIT", "const LIMIT", "LIMIT"],
      ["export const LIMIT = 10;", "const LIMIT = 10\nexport { LIMIT }"],
    ],
    [
      ["number> = {}", "number> = { a: 1 }"],
      ["string, number>", "string, string>", "defaults"],
    ],
    [
      ['"read" | "write"', "\n  | 'write'\n  | 'read'"],
      ['"write"', '"write" | "admin"', "Mode"],
      ['"read"', '"Read"', "Mode"],
    ],
    [
      ["Low, High", "Low,\n High,"],
      ["Low, High", "Low, High, Top", "Level"],
      ["Low, High", "Low", "Level"],
    ],
    [
      ["name: string; depth?: number;", "depth?: number, 'name': string,"],
      ["depth?: number;", "depth?: number; more?: 1;"],
      ["depth?: number;", "depth?: number; more: 1;", "Options"],
      ["depth?:", "depth:", "Options"],
      ["name: string", "name?: string", "Options"],
    ],
    [
      ["onDone(error: Error | null): void", "onDone: (e: null | Error) => void"],
      ["Error | null", "Error", "Options"],
    ],
    [
      ["a: string; b: Item[]", "b: Array<Item>, a: (string)"],
      ["b: Item[] }", "b: Item }", "Options"],
    ],
    [
      [
        "export function find(id: string): Item;",
        "export function find(n: number): Item;\nexport function find(key: string): Item;",
      ],
      ["export function find(id: string): Item;", "", "find"],
    ],
    [["(id: unknown): unknown { throw todo(); }", "(id: any, x?: 1): any { return id; }"]],
    [
      [
        "<T extends Item>(all: T[], from: number, to: number, step = 1): T",
        "<U extends Item>(\n  items: U[],\n  from: number,\n  to: number,\n  step = 1,\n): U",
      ],
      ["from: number, to: number", "to: number, from: number", "pick"],
      ["step = 1", "step = 2", "pick"],
      ["step = 1", "step = 1, more?: 1", "pick"],
      ["T extends Item", "T", "pick"],
      ["export function pick", "export function choose", "pick"],
    ],
    [
      [
        "const load = async (_path: string): Promise<Item> => { throw todo(); };",
        "function load(path: string): Promise<Item> { return read(path); }",
      ],
      ["Promise<Item>", "Promise<Item[]>", "load"],
    ],
    [
      ["@Injectable()", "@Other\n@Injectable( )"],
      ["@Injectable()", "", "Store"],
    ],
    [
      ["implements Source", "implements Sink, Source"],
      [" implements Source", "", "Store"],
    ],
    [["private cache = new Map();", "size = 0; clear(): void {}"]],
    [
      ["(readonly db: Db) {}", "(db: Db) { this.db = db; }\n  readonly db: Db;"],
      ["db: Db)", "db: Db, log: Log)", "Store"],
    ],
    [
      ["K): Item { throw todo(); }", "K): Item { return this.db.get(key); }"],
      ["@Logged() ", "", "Store"],
      ["@Logged() get", "@Logged() private get", "Store"],
    ],
    [
      ["static open", "public static open"],
      ["static open", "open", "Store"],
    ],
    [["const todo = () => new Error();", ""]],
  ],
};

const javascript: Sample = {
  path: "src/split.js",
  comment: "//",
  code: `export function split(cents, people) {}
export const format = (amount, unit = "EUR") => {};
export default class Ledger {
  add({ payer }, ...rest) {}
}
function total(items) {}
module.exports = { total };
`,
  added: "export const View = () => <b>{1}</b>;",
  edits: [
    [
      ["(cents, people) {}", "(amount, people,) { return [amount]; }"],
      ["cents, people", "people, cents", "split"],
      ["people)", "people, round)", "split"],
      ["export function split", "export async function split", "split"],
    ],
    [
      [
        'const format = (amount, unit = "EUR") => {};',
        "function format(amount, unit = 'EUR') { return ''; }",
      ],
      ['"EUR"', '"USD"', "format"],
      [' = "EUR"', "", "format"],
    ],
    [["export default class", "export class", "Ledger"]],
    [
      ["{ payer }, ...rest) {}", "entry, ...more) { this.n++; }\n  size() {}"],
      ["...rest", "rest", "Ledger"],
      ["  add(", "  append(", "Ledger"],
    ],
    [
      ["function total(items) {}", "const total = items => 0;"],
      ["total(items)", "total()", "total"],
    ],
    [
      ["{ total }", "{ total: total, other() {} }"],
      ["{ total }", "{}", "total"],
    ],
  ],
};

const go: Sample = {
  path: "pkg/store/store.go",
  comment: "//",
  code: `package store

const Limit = 10
var ErrGone = errors.New("gone")
type Kind int
const (
	Read Kind = iota
	Write
)
type Item struct {
	X, Y int
	ID string \`json:"id"\`
	Data interface{}
}
type Source interface {
	Get(ctx context.Context, id string) (*Item, error)
}
type Hook func(name string) error
func Copy(from, to string, more ...int) (n int, err error) { panic("todo") }
func Map[T any, U comparable](all []T, f func(T) U) []U { panic("todo") }
func (l *List[T]) Push(item T) { panic("todo") }
func (i Item) Get() store.Kind { panic("todo") }
`,
  added: "func (o *Other) Get(n int) {}\nconst Extra = 1\nfunc init() {}",
  edits: [
    [
      ["const Limit = 10", "const (\n\tMore = 1\n\tLimit = 10\n)"],
      ["Limit = 10", "Limit = 11", "Limit"],
    ],
    [
      ['errors.New("gone")', 'fmt.Errorf("lost")'],
      ["ErrGone", "ErrLost", "ErrGone"],
    ],
    [
      ["type Kind int", "type (\n\tKind int\n)"],
      ["Kind int", "Kind = int", "Kind"],
    ],
    [
      ["\tWrite", "\tWrite\n\tAdmin", "Kind (constants)"],
      ["\tWrite", "", "Kind (constants)"],
    ],
    [
      ["X, Y int", "Y int\n\tmu sync.Mutex\n\tX int"],
      ["X, Y int", "X int", "Item"],
    ],
    [
      ['json:"id"', 'json:"id" yaml:"id"'],
      ['json:"id"', 'json:"key"', "Item"],
    ],
    [
      ["Data interface{}", "Data any"],
      ["Data interface{}", "Data []byte", "Item"],
    ],
    [
      ["ctx context.Context, id string", "context.Context, string"],
      ["(*Item, error)", "(*Item, error)\n\tClose()", "Source"],
      ["(*Item, error)", "(*Item, error)\n\tio.Closer", "Source"],
      ["(*Item, error)", "(Item, error)", "Source"],
    ],
    [
      ["func(name string) error", "func(string) (err error)"],
      ["func(name string) error", "func(name string)", "Hook"],
    ],
    [
      [
        "from, to string, more ...int) (n int, err error)",
        "\n\tsrc string,\n\tdst string,\n\trest ...int,\n) (int, error)",
      ],
      ["from, to", "to, from", "Copy"],
      ["...int", "[]int", "Copy"],
      ["Copy(", "Copy(ctx context.Context, ", "Copy"],
    ],
    [
      [
        '[T any, U comparable](all []T, f func(T) U) []U { panic("todo") }',
        "[A any, B comparable](all []A, f func(a A) B) []B { return nil }",
      ],
      ["U comparable", "U any", "Map"],
    ],
    [
      ["(l *List[T]) Push(item T)", "(list *List[E]) Push(e E)"],
      ["*List[T]", "List[T]", "List.Push"],
      ["*List[T]", "*Stack[T]", "List.Push"],
    ],
    [
      ["store.Kind", "Kind"],
      ["store.Kind", "other.Kind", "Item.Get"],
    ],
  ],
};

const python: Sample = {
  path: "app/store.py",
  comment: "#",
  code: `LIMIT = 10
Key = Union[str, int]
class Level(Enum):
    LOW = "low"
@dataclass(frozen=True)
class Item:
    id: str
    @property
    def size(self) -> int: ...
class Source(Protocol):
    def get(self, key: Key) -> Optional["Item"]: ...
class Base(ABC):
    def close(self): pass
@overload
def find(id: str) -> Item: ...
@overload
def find(id: List[str]) -> List[Item]: ...
def find(id): raise NotImplementedError
async def load(path, mode="r", *args, deep=False, strict=True): pass
def first[T](items: list[T], /) -> T: pass
def _todo(): pass
`,
  added: "def extra(a):\n    return a",
  edits: [
    [
      ["LIMIT = 10", "LIMIT: Final = 10"],
      ["LIMIT = 10", "LIMIT = 5", "LIMIT"],
    ],
    [
      ["Union[str, int]", "int | str"],
      ["Union[str, int]", "str", "Key"],
    ],
    [
      ['"low"', "'low'\n    def label(self): pass"],
      ['"low"', '"low"\n    HIGH = "high"', "Level"],
    ],
    [
      ["(frozen=True)", "(\n    frozen=True,\n)"],
      ["@dataclass(frozen=True)", "", "Item"],
    ],
    [
      ["    id: str", '    """An item."""\n    id: str\n    tag: str = ""'],
      ["    id: str", "    id: int", "Item"],
    ],
    [["    @property\n", "", "Item"]],
    [
      ['Optional["Item"]', "Item | None"],
      ['Optional["Item"]', "Item", "Source"],
      ["key: Key", "name: Key", "Source"],
      ['"Item"]: ...', '"Item"]: ...\n    def put(self): ...', "Source"],
    ],
    [
      ["close(self): pass", "close(self) -> None:\n        self.x = 1\n    def more(self): pass"],
      [
        "close(self): pass",
        "close(self): pass\n    @abstractmethod\n    def more(self): pass",
        "Base",
      ],
      ["    def close", "    @staticmethod\n    def close", "Base"],
    ],
    [
      ["List[str]) -> List[Item]", "list[str],) -> list[Item]"],
      ["List[Item]", "Item", "find"],
    ],
    [["find(id): raise NotImplementedError", "find(id: Any):\n    return id"]],
    [
      [
        'path, mode="r", *args, deep=False, strict=True',
        "\n    path: str,\n    mode: str = 'r',\n    *rest,\n    strict=True,\n    deep=False,\n",
      ],
      ["async def load", "def load", "load"],
      ["deep=False", "deep=True", "load"],
      ["strict=True", "strict=True, more=1", "load"],
      ["async def load", "@cache\nasync def load"],
    ],
    [
      ["[T](items: list[T], /) -> T", "[U](all: list[U], /) -> U"],
      ["-> T: pass", "-> T: pass\ndef first(): pass", "first"],
    ],
    [["def _todo(): pass", ""]],
  ],
};

const rust: Sample = {
  path: "src/store.rs",
  comment: "//",
  code: `pub const LIMIT: usize = 1000;
#[derive(Debug, Clone)]
#[allow(dead_code)]
pub struct Item {
    pub id: String, pub size: u64,
    cache: u8,
}
pub struct Id(pub u32);
pub enum Kind { Read, Write(u8), Move { x: u8, y: u8 } }
pub trait Source: Send + Sync {
    fn get(&self, id: &str) -> Option<Item>;
    fn close(&mut self) {}
}
impl Item {
    pub fn new(_id: String) -> Self { todo!() }
    pub async fn save(&self) { todo!() }
}
impl fmt::Display for Item { fn fmt(&self, f: &mut Formatter) -> Result { todo!() } }
pub fn pick<'a, T: Clone + Ord>(all: &'a [T]) -> &'a T { todo!() }
fn helper() {}
`,
  added: "impl Id { pub fn new() {} }\n#[cfg(test)]\nmod tests { fn pick() {} }",
  edits: [
    [
      ["1000", "1_000"],
      ["1000", "100", "LIMIT"],
      ["pub const", "pub(crate) const", "LIMIT"],
    ],
    [
      ["Debug, Clone", "Clone, Default, Debug,"],
      ["Debug, Clone", "Debug", "Item"],
    ],
    [["#[allow(dead_code)]", "/// An item."]],
    [
      ["pub id: String, pub size: u64,", "pub size: u64, pub more: u8, pub id: String,"],
      ["pub size: u64", "size: u64", "Item"],
      ["size: u64", "size: u32", "Item"],
    ],
    [["cache: u8,", ""]],
    [
      ["(pub u32)", "(pub u32,)"],
      ["(pub u32)", "(pub u64)", "Id"],
    ],
    [
      ["Read, Write(u8), Move { x: u8, y: u8 }", "Read, Write(u8), Move { y: u8, x: u8, },"],
      ["Read,", "Read, Drop,", "Kind"],
      ["Write(u8)", "Write(u8, u8)", "Kind"],
    ],
    [
      ["Send + Sync", "Sync + Send"],
      ["Send + Sync", "Send + Sync + Clone", "Source"],
    ],
    [
      ["-> Option<Item>;", "-> Option<Item>;\n    fn more(&self) {}"],
      ["-> Option<Item>;", "-> Option<Item>;\n    fn more(&self);", "Source"],
      ["get(&self", "get(&mut self", "Source"],
    ],
    [["close(&mut self) {}", "close(&mut self);", "Source"]],
    [
      [
        "(_id: String) -> Self { todo!() }",
        "(mut id: String) -> Item { Item { id } }\n}\nimpl Item {",
      ],
      ["_id: String", "_id: &str", "Item.new"],
    ],
    [
      ["pub async fn", "#[inline]\n    pub async fn"],
      ["pub async fn", "pub fn", "Item.save"],
    ],
    [
      ["fmt::Display", "Display"],
      ["fmt::Display", "Debug", "Item (as Display)"],
    ],
    [
      [
        "<'a, T: Clone + Ord>(all: &'a [T]) -> &'a T",
        "<'b, U>(items: &'b [U]) -> &'b U\nwhere\n    U: Ord + Clone,\n",
      ],
      ["Clone + Ord", "Clone + Ord + Send", "pick"],
    ],
    [["fn helper() {}", ""]],
  ],
};

const java: Sample = {
  path: "src/app/Store.java",
  comment: "//",
  code: `package app;
@Service
public class Store<K> implements Closeable {
  public static final int LIMIT = 10;
  private int cache;
  public Store(Db db) {}
  public Item find(String id) { return null; }
  public List<Item> find(List<String> ids, int... more) { return null; }
  public <T extends Item> T copy(T from, K to) throws IOException, Gone { return null; }
}
interface Source {
  Item get(String id);
  default void close() {}
}
enum Level { LOW(1), HIGH(2); }
record Point(int x, int y) {}
`,
  added: "class Extra { void find() {} }",
  edits: [
    [
      ["@Service", '@SuppressWarnings("all") @Service'],
      ["@Service", "", "Store"],
    ],
    [
      ["implements Closeable", "implements Flushable, Closeable"],
      ["public class", "class", "Store"],
    ],
    [
      ["public static final", "static public final"],
      ["= 10", "= 11", "Store"],
    ],
    [["private int cache;", "public long size; public void clear() {}"]],
    [
      ["(Db db) {}", "(final Db source) { init(); }\n  public Store() {}"],
      ["Db db", "Db db, Log log", "Store"],
    ],
    [
      [
        "public Item find(String id) { return null; }",
        "public Item find(long id) { return null; }\n  @Override public Item find(String key) { return db.get(key); }",
      ],
      ["public Item find(String id) { return null; }", "", "Store"],
      ["public Item find", "public static Item find", "Store"],
    ],
    [
      ["public List<Item>", "public java.util.List<Item>"],
      ["int... more", "int[] more", "Store"],
      ["List<String>", "List<Long>", "Store"],
    ],
    [
      [
        "<T extends Item> T copy(T from, K to) throws IOException, Gone",
        "<U extends Item> U copy(\n      U source, K to)\n      throws Gone, IOException",
      ],
      [", Gone", ", Gone, Other", "Store"],
      ["T from, K to", "K to, T from", "Store"],
    ],
    [
      [
        "  Item get(String id);",
        "  public abstract Item get(String key);\n  default void more() {}\n  static void of() {}",
      ],
      ["  Item get(String id);", "  Item get(String id);\n  Item get(long id);", "Source"],
    ],
    [["default void close() {}", "void close();", "Source"]],
    [
      ["LOW(1), HIGH(2);", "HIGH(2), LOW(1),; int rank() { return 0; }"],
      ["HIGH(2)", "HIGH(2), TOP(3)", "Level"],
    ],
    [
      ["int y) {}", "int y) { int sum() { return x + y; } }"],
      ["int x, int y", "int x, int y, int z", "Point"],
      ["int y)", "int z)", "Point"],
    ],
  ],
};

export const SAMPLES = { typescript, javascript, go, python, rust, java };
