import { createHash, randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Clock } from '@tercio/core/network';
import type { Sql } from '../database/database.js';
import type { Role } from '../database/tables.js';
import { ServerError } from '../errors.js';
import { limitsOf, type Limits } from '../limits.js';
import { Attempts } from './attempts.js';
import { checkName, isFitName, nameKey } from './names.js';
import { checkPassword, Passwords } from './passwords.js';

export interface Account {
  readonly id: number;
  readonly name: string;
  readonly role: Role;
}

export interface SignIn {
  readonly account: Account;
  /** A secret. Only its hash is stored. */
  readonly token: string;
  readonly expiresAtMs: number;
}

const TOKEN_BYTES = 32;
const HASHES_PER_QUERY = 500;
const PUBLIC = ['id', 'name', 'role'] as const;
export const WALL_CLOCK: Clock = { nowMs: () => Date.now() };

/** A token is random and long, so a quick hash is enough. */
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('hex');

const wrongPassword = (): ServerError => new ServerError(401, 'wrong-password', 'The name or the password is wrong.');

/** Names, passwords and tokens. It needs only the database. `revoked` gives the hashes of tokens that it has ended. */
export class Accounts extends EventEmitter<{ revoked: [hashes: readonly string[]] }> {
  private readonly sql: Sql;
  private readonly limits: Limits;
  private readonly clock: Clock;
  private readonly passwords: Passwords;
  private readonly attempts: Attempts;

  constructor(sql: Sql, { limits, clock = WALL_CLOCK }: { limits?: Partial<Limits>; clock?: Clock } = {}) {
    super();
    this.sql = sql;
    this.limits = limitsOf(limits);
    this.clock = clock;
    this.passwords = new Passwords(this.limits);
    this.attempts = new Attempts(this.limits, clock);
  }

  async register(typed: string, password: string): Promise<SignIn> {
    const name = checkName(typed);
    checkPassword(password);
    const passwordHash = await this.passwords.hash(password);
    const account = await this.sql
      .insertInto('accounts')
      .values({ name, nameKey: nameKey(name), passwordHash, role: 'player', createdAtMs: this.nowMs })
      .onConflict((conflict) => conflict.column('nameKey').doNothing())
      .returning(PUBLIC)
      .executeTakeFirst();
    if (!account) throw new ServerError(409, 'name-taken', 'That name is taken.');
    return this.issue(account, passwordHash);
  }

  /** `address` is where the attempt came from, for counting wrong ones. */
  async signIn(name: string, password: string, address: string): Promise<SignIn> {
    const { passwordHash, ...account } = await this.prove(name, password, address);
    const signIn = await this.issue(account, passwordHash);
    if (this.passwords.isWeak(passwordHash))
      await this.replaceHash(this.sql, account.id, passwordHash, await this.passwords.hash(password));
    return signIn;
  }

  /** Ends every token of the account, and gives a new one. */
  async changePassword(name: string, password: string, newPassword: string, address: string): Promise<SignIn> {
    checkPassword(newPassword);
    const { passwordHash, ...account } = await this.prove(name, password, address);
    const newHash = await this.passwords.hash(newPassword);
    const ended = await this.sql.transaction().execute(async (sql) => {
      if (!(await this.replaceHash(sql, account.id, passwordHash, newHash))) throw wrongPassword();
      return sql.deleteFrom('tokens').where('accountId', '=', account.id).returning('hash').execute();
    });
    this.announce(ended);
    return this.issue(account, newHash);
  }

  /** Whose a token is, unless it has expired or been revoked. */
  authenticate(token: string): Promise<Account | undefined> {
    return this.liveTokens
      .innerJoin('accounts', 'accounts.id', 'tokens.accountId')
      .select(PUBLIC)
      .where('hash', '=', hashToken(token))
      .executeTakeFirst();
  }

  /** Those of these tokens' hashes that are no longer good. */
  async lapsed(hashes: readonly string[]): Promise<string[]> {
    const lapsed = new Set(hashes);
    for (let i = 0; i < hashes.length; i += HASHES_PER_QUERY) {
      const some = hashes.slice(i, i + HASHES_PER_QUERY);
      for (const { hash } of await this.liveTokens.select('hash').where('hash', 'in', some).execute())
        lapsed.delete(hash);
    }
    return [...lapsed];
  }

  async revoke(token: string): Promise<void> {
    this.announce(await this.sql.deleteFrom('tokens').where('hash', '=', hashToken(token)).returning('hash').execute());
  }

  async revokeAll(accountId: number): Promise<void> {
    this.announce(await this.sql.deleteFrom('tokens').where('accountId', '=', accountId).returning('hash').execute());
  }

  async named(name: string): Promise<Account> {
    const { passwordHash, ...account } = (await this.find(name)) ?? {};
    if (!passwordHash) throw new ServerError(404, 'no-account', `No account has the name ${JSON.stringify(name)}.`);
    return account as Account;
  }

  async setRole(name: string, role: Role): Promise<Account> {
    const account = await this.named(name);
    await this.sql.updateTable('accounts').set({ role }).where('id', '=', account.id).execute();
    return { ...account, role };
  }

  private get nowMs(): number {
    return Math.floor(this.clock.nowMs());
  }

  private get liveTokens() {
    return this.sql.selectFrom('tokens').where('expiresAtMs', '>', this.nowMs);
  }

  private async find(name: string) {
    if (!isFitName(name)) return undefined;
    const query = this.sql.selectFrom('accounts').select([...PUBLIC, 'passwordHash']);
    return query.where('nameKey', '=', nameKey(name)).executeTakeFirst();
  }

  private async prove(name: string, password: string, address: string) {
    const forgive = this.attempts.begin(isFitName(name) ? nameKey(name) : ' ', address);
    let isWrong = false;
    try {
      const found = await this.find(name);
      isWrong = !(await this.passwords.verify(password, found?.passwordHash));
      if (isWrong) throw wrongPassword();
      return found!;
    } finally {
      if (!isWrong) forgive();
    }
  }

  private replaceHash(sql: Sql, id: number, old: string, passwordHash: string) {
    const update = sql.updateTable('accounts').set({ passwordHash }).where('id', '=', id);
    return update.where('passwordHash', '=', old).returning('id').executeTakeFirst();
  }

  private async issue(account: Account, passwordHash: string): Promise<SignIn> {
    const [token, createdAtMs] = [randomBytes(TOKEN_BYTES).toString('base64url'), this.nowMs];
    const expiresAtMs = createdAtMs + this.limits.tokenMs;
    const ended = await this.sql.transaction().execute(async (sql) => {
      // This locks the account, and fails if its password was changed while the old one was being checked.
      if (!(await this.replaceHash(sql, account.id, passwordHash, passwordHash))) throw wrongPassword();
      const own = sql.selectFrom('tokens').select('hash').where('accountId', '=', account.id);
      const kept = own.orderBy('createdAtMs', 'desc').limit(this.limits.tokensPerAccount - 1);
      const surplus = sql.deleteFrom('tokens').where('accountId', '=', account.id).where('hash', 'not in', kept);
      const hashes = await surplus.returning('hash').execute();
      await sql
        .insertInto('tokens')
        .values({ hash: hashToken(token), accountId: account.id, createdAtMs, expiresAtMs })
        .execute();
      return hashes;
    });
    this.announce(ended);
    return { account, token, expiresAtMs };
  }

  private announce(tokens: readonly { hash: string }[]): void {
    if (tokens.length > 0)
      this.emit(
        'revoked',
        tokens.map(({ hash }) => hash),
      );
  }
}
