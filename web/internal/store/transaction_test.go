package store

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/pgtest"
)

var errRefused = errors.New("refused")

func TestTransactionIsAllOrNothing(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		before := must(s.Insert(ctx, newGame(t, "g", "classic", "5", ann, hard)))(t)
		won := before
		won.Ending = engine.FirstWins
		finish := func(last func(*Tx) error) error {
			return s.Transact(ctx, func(tx *Tx) error {
				_, err := tx.Save(ctx, won)
				if g, _ := tx.Load(ctx, "g"); !g.Over() {
					t.Error("a transaction does not see its own write")
				}
				if g, _ := s.Load(ctx, "g"); g.Over() {
					t.Error("a write is seen before its commit")
				}
				return errors.Join(err, tx.AddLadderWin(ctx, "ann", 10), last(tx))
			})
		}
		for words, last := range map[string]func(*Tx) error{
			"refused":           func(*Tx) error { return errRefused },
			"changed meanwhile": func(tx *Tx) error { return tx.Delete(ctx, before) },
			"secrets": func(tx *Tx) error {
				if _, err := tx.writer.exec(ctx, `INSERT INTO secrets VALUES ('an ignored failure', NULL)`); err == nil {
					return errors.New("a statement that must fail did not")
				}
				return nil
			},
		} {
			err := finish(last)
			if wantError(t, err, words); errors.Is(err, ErrUncertain) {
				t.Errorf("a certain failure is reported as %v", err)
			}
			wantStored(t, s, before)
			wantWins(t, s, "ann")
		}

		check(t, finish(func(tx *Tx) error {
			_, _ = tx.Load(ctx, "no such game")
			return nil
		}))
		won.Revision++
		wantStored(t, s, won)
		wantWins(t, s, "ann", 10)
	})
}

func TestEachOfManyTransactionsRunsOnceAndSpoilsNoOther(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		var writers sync.WaitGroup
		var want []int
		for rung := range 200 {
			if rung%5 < 2 {
				want = append(want, rung)
			}
			writers.Go(func() {
				ctx, runs := t.Context(), 0
				defer func() {
					if cause := recover(); strings.HasPrefix(fmt.Sprint(cause), "a bug") != (rung%5 == 4) {
						t.Errorf("write %d panicked with %v", rung, cause)
					}
				}()
				if rung%5 == 0 {
					if err := s.AddLadderWin(ctx, "ann", rung); err != nil {
						t.Error(err)
					}
					_, _ = s.write.exec(ctx, `INSERT INTO secrets VALUES ('fails', NULL)`)
					return
				}
				err := s.Transact(ctx, func(tx *Tx) error {
					runs++
					err := tx.AddLadderWin(ctx, "ann", rung)
					switch rung % 5 {
					case 2:
						err = errRefused
					case 3:
						_, err = tx.writer.exec(ctx, `INSERT INTO secrets VALUES ('fails', NULL)`)
					case 4:
						panic("a bug")
					}
					return err
				})
				if runs != 1 || (err == nil) != (rung%5 == 1) {
					t.Errorf("transaction %d ran %d times and got %v", rung, runs, err)
				}
			})
		}
		writers.Wait()
		wantWins(t, s, "ann", want...)
	})
}

func TestSharedCommitThatSQLiteRollsBackFailsEveryWrite(t *testing.T) {
	s := must(inDir(t, t.TempDir())())(t)
	var batch []*write
	for _, query := range []string{
		`INSERT INTO ladder_wins VALUES ('ann', 1, 0)`,
		`INSERT OR ROLLBACK INTO secrets VALUES ('as a full disk may', NULL)`,
		`INSERT INTO ladder_wins VALUES ('ann', 2, 0)`,
	} {
		batch = append(batch, &write{done: make(chan struct{}), transaction: func(tx *transaction) error {
			_, err := tx.exec(t.Context(), query)
			return err
		}})
	}
	s.write.commit(batch)
	for _, w := range batch {
		wantError(t, w.err, "NOT NULL")
	}
	wantWins(t, s, "ann")
}

func TestOnlyATransactionsCommitIsUncertain(t *testing.T) {
	ctx, s := t.Context(), must(atURL(t, pgtest.Database(t))())(t)
	must(s.write.exec(ctx, `CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS
		'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(1); RETURN NULL; END'`))(t)
	must(s.write.exec(ctx, `CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON ladder_wins INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hang_up()`))(t)
	must(s.write.exec(ctx, `CREATE CONSTRAINT TRIGGER at_once AFTER INSERT ON puzzle_results FOR EACH ROW EXECUTE FUNCTION hang_up()`))(t)
	if err := s.Transact(ctx, func(tx *Tx) error { return tx.AddPuzzleResult(ctx, "ann", sampleResult) }); err == nil || errors.Is(err, ErrUncertain) {
		t.Errorf("a session that ended before the commit got %v", err)
	}
	if err := s.Transact(ctx, func(tx *Tx) error { return tx.AddLadderWin(ctx, "ann", 1) }); !errors.Is(err, ErrUncertain) {
		t.Errorf("a session that ended during the commit got %v", err)
	}
}
