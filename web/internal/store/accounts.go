package store

import (
	"context"
	"strings"
	"time"

	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
)

// AccountPrefix starts the ID of every player who has an account, and of no guest. So
// a guest's cookie can be believed without a query, and never opens an account.
const AccountPrefix = "u-"

// IsAccount reports whether a player's ID is an account's.
func IsAccount(player string) bool { return strings.HasPrefix(player, AccountPrefix) }

var (
	// ErrNoAccount reports a player or a name that has no account.
	ErrNoAccount = refusal.New("no-account")
	// ErrNameTaken reports a username that is like another account's.
	ErrNameTaken = refusal.New("username-taken")
)

// An Account is a name and credentials for a player.
type Account struct {
	Player, Username string
	// Password is a hash.
	Password  string
	Moderator bool
	// Bot accounts are played by a program.
	Bot bool
	// Closed accounts keep their names, and cannot be signed in to.
	Closed  bool
	Created time.Time
}

const accountColumns = `accounts.player, username, password, moderator, bot, closed, accounts.created_at`

func (a *Account) fields() []any {
	return []any{&a.Player, &a.Username, &a.Password, &a.Moderator, &a.Bot, &a.Closed, millis{&a.Created}}
}

func (q queries) accountWhere(ctx context.Context, condition string, args ...any) (a Account, err error) {
	err = q.findOne(ctx, ErrNoAccount, `SELECT `+accountColumns+` FROM accounts WHERE `+condition, args, a.fields()...)
	return a, err
}

// AccountOf returns a player's account, or [ErrNoAccount]. A guest costs no query.
func (q queries) AccountOf(ctx context.Context, player string) (Account, error) {
	if !IsAccount(player) {
		return Account{}, ErrNoAccount
	}
	return q.accountWhere(ctx, `player = $1`, player)
}

// AccountNamed returns the account with a username in any case, or [ErrNoAccount].
func (q queries) AccountNamed(ctx context.Context, username string) (Account, error) {
	return q.accountWhere(ctx, `folded = $1`, name.Fold(username))
}

// AccountLike returns an account whose name a text could be taken for, or [ErrNoAccount].
func (q queries) AccountLike(ctx context.Context, text string) (Account, error) {
	return q.accountWhere(ctx, `folded = $1 OR skeleton = $2`, name.Fold(text), name.Skeleton(text))
}

// AddAccount keeps a new account's player, name and password, or returns [ErrNameTaken].
func (q queries) AddAccount(ctx context.Context, a Account) error {
	return q.alterOne(ctx, ErrNameTaken, `INSERT INTO accounts (player, username, folded, skeleton, password, created_at)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
		a.Player, a.Username, name.Fold(a.Username), name.Skeleton(a.Username), a.Password, q.now().UnixMilli())
}

// HoldAccount returns an account, and keeps other transactions from changing it until this one ends.
func (tx *Tx) HoldAccount(ctx context.Context, player string) (Account, error) {
	if err := tx.alterOne(ctx, ErrNoAccount, `UPDATE accounts SET closed = closed WHERE player = $1`, player); err != nil {
		return Account{}, err
	}
	return tx.AccountOf(ctx, player)
}

// SetPassword replaces an account's hash.
func (q queries) SetPassword(ctx context.Context, player, hash string) error {
	return q.alterOne(ctx, ErrNoAccount, `UPDATE accounts SET password = $2 WHERE player = $1`, player, hash)
}

// SetModerator makes an account a moderator, or no longer one.
func (q queries) SetModerator(ctx context.Context, player string, moderator bool) error {
	return q.alterOne(ctx, ErrNoAccount, `UPDATE accounts SET moderator = $2 WHERE player = $1`, player, moderator)
}

// SetClosed closes an account, or opens it again.
func (q queries) SetClosed(ctx context.Context, player string, closed bool) error {
	return q.alterOne(ctx, ErrNoAccount, `UPDATE accounts SET closed = $2 WHERE player = $1`, player, closed)
}
