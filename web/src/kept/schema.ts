// Looking up a tool's types by its name. The other files of types only give their parts names.
import type { Tools } from './tools.generated';

export type ToolName = keyof Tools;
export type Args<Name extends ToolName> = Tools[Name]['args'];
export type Result<Name extends ToolName> = Tools[Name]['result'];

/** One item of a list that may be left out. */
export type ItemOf<List extends unknown[] | undefined> = NonNullable<List>[number];

/** A result in the state where these optional fields are there. */
export type With<Whole, Key extends keyof Whole> = Whole & Required<Pick<Whole, Key>>;
