import * as z from "zod";
import { optionsSchema } from "../settings/settings";
import { contractSchema } from "./contract";
import { designSchema } from "./design/schema";
import { implSchema } from "./impl/schema";

const PUBLISHED = {
  contract: contractSchema.meta({ title: "Wavegate sprint contract" }),
  impl: implSchema.meta({ title: "IMPL document" }),
  design: designSchema.meta({ title: "Workflow design (design/1)" }),
  config: optionsSchema.meta({ title: "wavegate.config.json" }),
};

/** File name to JSON Schema, for editors. They describe shapes; the readers check the rest. */
export function jsonSchemas(): Record<string, object> {
  return Object.fromEntries(
    Object.entries(PUBLISHED).map(([name, schema]) => [
      `${name}.schema.json`,
      z.toJSONSchema(schema, { io: "input", target: "draft-7" }),
    ]),
  );
}
