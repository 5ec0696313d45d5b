import type { Operation } from "../runtime/operation.ts";
import * as list from "./operation-list.ts";

export const OPERATIONS: Operation[] = Object.values(list).flat();
