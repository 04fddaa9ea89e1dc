package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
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

func (a *Account) pointers() []any {
	return []any{&a.Player, &a.Username, &a.Password, &a.Moderator, &a.Bot, &a.Closed, instant{&a.Created}}
}

// An instant scans Unix milliseconds.
type instant struct{ *time.Time }

func (i instant) Scan(value any) error {
	var milliseconds sql.NullInt64
	err := milliseconds.Scan(value)
	*i.Time = time.UnixMilli(milliseconds.Int64)
	return err
}

// findOne scans the first row of a query, or returns missing.
func (q queries) findOne(ctx context.Context, missing error, query string, args []any, into ...any) error {
	err := q.reader.row(ctx, query, args, into...)
	if errors.Is(err, sql.ErrNoRows) {
		return missing
	}
	return err
}

// alterOne runs a statement, and returns missing if it changed nothing.
func (q queries) alterOne(ctx context.Context, missing error, query string, args ...any) error {
	changed, err := q.writer.exec(ctx, query, args...)
	if err == nil && changed == 0 {
		return missing
	}
	return err
}

// alter runs statements that take the same arguments, until one fails.
func (q queries) alter(ctx context.Context, args []any, statements ...string) error {
	for _, statement := range statements {
		if _, err := q.writer.exec(ctx, statement, args...); err != nil {
			return fmt.Errorf("%.40s: %w", statement, err)
		}
	}
	return nil
}

// findAll scans every row of a query.
func findAll[T any](ctx context.Context, q queries, pointers func(*T) []any, query string, args ...any) (found []T, err error) {
	err = q.reader.rows(ctx, query, args, func(rows *sql.Rows) error {
		found = append(found, *new(T))
		return rows.Scan(pointers(&found[len(found)-1])...)
	})
	return found, err
}

func (q queries) findTexts(ctx context.Context, query string, args ...any) ([]string, error) {
	return findAll(ctx, q, func(text *string) []any { return []any{text} }, query, args...)
}

func (q queries) accountWhere(ctx context.Context, condition string, args ...any) (a Account, err error) {
	err = q.findOne(ctx, ErrNoAccount, `SELECT `+accountColumns+` FROM accounts WHERE `+condition, args, a.pointers()...)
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

// AddLessons notes that a player has solved lessons, unless that is known.
func (q queries) AddLessons(ctx context.Context, player string, slugs ...string) error {
	for _, slug := range slugs {
		err := q.alter(ctx, []any{player, slug, q.now().UnixMilli()},
			`INSERT INTO solved_lessons (player, lesson, played_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`)
		if err != nil {
			return err
		}
	}
	return nil
}

// SolvedLessons returns the slugs of the lessons that a player has solved.
func (q queries) SolvedLessons(ctx context.Context, player string) ([]string, error) {
	return q.findTexts(ctx, `SELECT lesson FROM solved_lessons WHERE player = $1 ORDER BY played_at, lesson`, player)
}
