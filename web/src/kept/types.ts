// Names for the shapes in the spine's and the household's tools.
import type { Args, ItemOf, Result } from './schema';

export type Plan = ItemOf<Result<'list_plans'>['plans']>;
export type Action = ItemOf<Plan['actions']>;
export type Status = Action['status'];

export type Receipt = Result<'get_receipt'>;
export type Step = ItemOf<Receipt['steps']>;
export type Verdict = Receipt['verdict'];
export type Route = NonNullable<Receipt['approval']>['route'];
export type Progress = NonNullable<Receipt['progress']>;
export type ChainCheck = Result<'verify_receipts'>;

/** A step's evidence or an action's preview, which has no schema. `Facts` reads it. */
export type Fields = Record<string, unknown>;

export type Household = Result<'get_household'>;
export type Scope = ItemOf<Household['you']['scopes']>;
export type Folder = ItemOf<Household['folders']>;
export type FolderRole = Folder['role'];
export type FolderListing = Result<'browse_folders'>;

export type Access = Result<'get_access'>;
export type Member = ItemOf<Access['members']>;
export type MemberRole = Member['role'];
export type Credential = ItemOf<Access['credentials']>;

export type Task = Pick<Args<'run_task'>, 'task' | 'steps' | 'every' | 'on' | 'at'>;
export type StepRequest = ItemOf<Task['steps']>;

export type Backup = ItemOf<Result<'get_backups'>['backups']>;
export type BackupDay = NonNullable<Result<'get_backups'>['day']>;
export type BackupRun = BackupDay['shown'];
export type BackupEntry = ItemOf<BackupDay['entries']>;

export type Module = ItemOf<Result<'get_modules'>['modules']>;
export type LoggedCall = ItemOf<Result<'get_call_log'>['calls']>;
