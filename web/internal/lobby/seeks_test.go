package lobby

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

func TestOnlySeeksForTheSameGameArePaired(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, n node) {
		classic := wish(n.guest("classic"), "3+2")
		classic.Variant, _ = variant.Lookup("classic")
		others := []store.Seek{n.seek(classic), n.seek(wish(n.guest("slower"), "5+3")), n.seek(rated(wish(n.member("Rae"), "3+2")))}
		ann, bob := n.member("Ann"), n.guest("bob")
		bob.Name = "Bob"
		first := n.seek(wish(ann, "3+2"))
		n.ended(store.SeekOpen, first)
		paired := n.ended(store.SeekPaired, first, n.seek(wish(bob, "3+2")))
		n.ended(store.SeekOpen, others...)

		g := n.games(ann)[0]
		want := game.Terms{Source: game.FromLobby, Clock: first.Clock}
		if g.ID != paired.Game || g.Terms != want || !slices.Contains(g.Seats[:], ann) || !slices.Contains(g.Seats[:], bob) {
			t.Errorf("the game is %s, with %+v and %+v", g.ID, g.Terms, g.Seats)
		}
	})
}

func TestASeekWidensAsItWaits(t *testing.T) {
	n := alone(t)
	strong := n.must(n.draft(t.Context(), wish(n.guest("strong"), "3+2"), game.Seat{}))
	strong.Rating = 2000
	n.check(n.transact(t.Context(), func(tx *store.Tx) error { return tx.AddSeek(t.Context(), strong) }))
	newcomer := n.seek(wish(n.guest("new"), "3+2"))
	n.pass(8 * time.Second)
	n.ended(store.SeekOpen, strong, newcomer)
	n.pass(time.Second)
	n.ended(store.SeekPaired, strong, newcomer)
}

func TestAPlayerHasOneSeekAndOneLiveGame(t *testing.T) {
	n, ctx := alone(t), t.Context()
	ann, bob, cat := n.member("Ann"), n.member("Bob"), n.member("Cat")
	first := n.seek(wish(ann, "1+0"))
	if again := n.seek(wish(ann, "1+0")); again.ID != first.ID {
		t.Error("the same wish lost its place")
	}
	second, toCat := n.seek(wish(ann, "3+2")), n.challenge(wish(ann, "5+3"), cat)
	n.ended(store.SeekWithdrawn, first)
	n.refused("own-seek")(n.Accept(ctx, second.ID, ann))

	bobs := n.seek(wish(bob, "10+5"))
	taken := n.must(n.Accept(ctx, second.ID, bob))
	if left := n.ended(store.SeekPaired, bobs); left.Game != taken.Game {
		t.Error("the taker's own seek leads elsewhere")
	}
	n.ended(store.SeekBusy, toCat)
	if again := n.must(n.Accept(ctx, second.ID, bob)); again.Game != taken.Game {
		t.Error("a repeated tap led elsewhere")
	}
	n.refused("seek-gone")(n.Accept(ctx, second.ID, cat))
	if late := n.must(n.Withdraw(ctx, second.ID, ann.Player)); late.Game != taken.Game {
		t.Error("one who withdrew too late was not led to their game")
	}

	n.pass(time.Second)
	cats := n.seek(wish(cat, "1+0"))
	if again := n.seek(wish(ann, "1+0")); again.Game != taken.Game {
		t.Error("a seek during a game did not lead back to it")
	}
	n.refused("already-playing")(n.Accept(ctx, cats.ID, ann))
	n.refused("already-playing")(n.Challenge(ctx, wish(ann, "1+0"), "Cat"))
	n.ended(store.SeekOpen, cats, n.seek(wish(bob, "3d")))

	n.act(taken.Game, ann, (*game.Game).Abort)
	n.ended(store.SeekPaired, n.seek(wish(ann, "1+0")), cats)
}

func TestARepeatedPostSeeksOnce(t *testing.T) {
	n := alone(t)
	n.seek(wish(n.guest("ann"), "3d"))
	w := wish(n.guest("bob"), "3d")
	w.Key = "page"
	if first, again := n.seek(w), n.seek(w); again.ID != first.ID || again.Game == "" {
		t.Errorf("the repeat is %+v", again)
	}
}

func TestWishesAreChecked(t *testing.T) {
	n, ctx := alone(t), t.Context()
	ann, guest := n.member("Ann"), n.guest("guest")
	n.refused("seek-needs-clock")(n.Seek(ctx, wish(ann, "")))
	n.refused("rated-needs-account")(n.Seek(ctx, rated(wish(guest, "3+2"))))
	n.refused("rated-needs-account")(n.Challenge(ctx, rated(wish(guest, "3+2")), "Ann"))
	n.refused("rated-needs-clock")(n.Challenge(ctx, rated(wish(n.member("Bob"), "")), "Ann"))
	n.refused("that-is-you")(n.Challenge(ctx, wish(ann, ""), " @ANN "))
	n.refused("no-username")(n.Challenge(ctx, wish(ann, ""), " "))
	n.refused("nobody-named")(n.Challenge(ctx, wish(ann, ""), "Zed"))
	anns := n.seek(rated(wish(ann, "3+2")))
	n.refused("rated-needs-account")(n.Accept(ctx, anns.ID, guest))
	n.refused("not-your-seek")(n.Withdraw(ctx, anns.ID, guest.Player))
	n.refused("not-your-seek")(n.Decline(ctx, anns.ID, guest.Player, true))
	n.refused("no-seek")(n.Look(ctx, "\x00", ann.Player))
	for i := range maxChallenges {
		n.challenge(wish(ann, ""), n.absent("Rival"+string(rune('a'+i))))
	}
	n.refused("too-many-challenges")(n.Challenge(ctx, wish(ann, ""), "Bob"))
}

func TestASeekOutlivesARestartButNotItsOwner(t *testing.T) {
	dir := t.TempDir()
	before := onSQLite(t, dir)
	ann, bob, cat := before.member("Ann"), before.member("Bob"), before.absent("Cat")
	anns, bobs := before.seek(wish(ann, "3+2")), before.seek(wish(bob, "5+3"))
	now, later := before.challenge(wish(ann, "1+0"), cat), before.challenge(wish(ann, "3d"), before.absent("Dee"))

	n := onSQLite(t, dir) // which knows of nobody
	dan := n.guest("dan")
	n.listed(dan)
	n.refused("seeker-away")(n.Accept(t.Context(), anns.ID, dan))
	n.refused("seeker-away")(n.Accept(t.Context(), now.ID, cat))
	dans := n.seek(wish(dan, "3+2"))
	n.pass(grace - time.Second)
	n.ended(store.SeekOpen, anns, bobs, now, dans)

	n.guest(bob.Player)
	n.pass(time.Second)
	n.ended(store.SeekLeft, anns, now)
	n.ended(store.SeekOpen, bobs, later, dans)
	n.listed(dan, bobs)

	n.elapsed.Add(int64(memory))
	n.forget(t.Context())
	n.refused("no-seek")(n.Look(t.Context(), later.ID, ann.Player))
}

func TestAChallengeIsAnsweredOnlyByItsPlayer(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, n node) {
		ctx, ann, bob, cat := t.Context(), n.absent("Ann"), n.member("Bob"), n.member("Cat")
		declined := n.challenge(wish(ann, "3d"), bob)
		n.listed(cat)
		n.refused("no-seek")(n.Accept(ctx, declined.ID, cat))
		n.must(n.Decline(ctx, declined.ID, bob.Player, false))
		n.ended(store.SeekDeclined, declined)

		withdrawn := n.challenge(wish(ann, "3d"), bob)
		n.must(n.Withdraw(ctx, withdrawn.ID, ann.Player))
		n.refused("seek-gone")(n.Accept(ctx, withdrawn.ID, bob))

		accepted := n.must(n.Accept(ctx, n.challenge(rated(wish(ann, "3d")), bob).ID, bob))
		if g := n.games(ann); len(g) != 1 || g[0].ID != accepted.Game || !g[0].Terms.Rated || g[0].Terms.Source != game.FromChallenge {
			t.Errorf("Ann's games are %+v", g)
		}
	})
}

func TestABlockKeepsTwoApartBothWays(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, n node) {
		ctx, ann, bob, pest := t.Context(), n.member("Ann"), n.member("Bob"), n.guest("pest")
		n.check(n.Relate(ctx, bob.Player, "Ann", store.Follows))
		n.check(n.Relate(ctx, ann.Player, "Bob", store.Follows))
		fromBob, toBob := n.challenge(wish(bob, "3d"), ann), n.challenge(wish(ann, "1d"), bob)
		n.check(n.Relate(ctx, ann.Player, "bob", store.Blocks))
		n.ended(store.SeekDeclined, fromBob)
		n.ended(store.SeekWithdrawn, toBob)
		n.ended(store.SeekDeclined, n.must(n.Decline(ctx, n.challenge(wish(pest, ""), ann).ID, ann.Player, true)))
		n.refused("cannot-challenge")(n.Challenge(ctx, wish(bob, "3d"), "Ann"))
		n.refused("cannot-challenge")(n.Challenge(ctx, wish(pest, "3d"), "Ann"))

		anns, bobs := n.seek(wish(ann, "3+2")), n.seek(wish(bob, "3+2"))
		n.pass(time.Minute)
		n.listed(ann)
		n.listed(bob)
		n.listed(pest, bobs)
		n.refused("seek-gone")(n.Accept(ctx, anns.ID, bob))
		n.refused("seek-gone")(n.Accept(ctx, bobs.ID, ann))
		n.ended(store.SeekOpen, anns, bobs)
		hers, err := n.circle(ctx, ann.Player)
		n.check(err)
		his, err := n.circle(ctx, bob.Player)
		if err != nil || !slices.Equal(hers.Blocked, []string{"Bob"}) || hers.BlockedGuests != 1 || len(hers.Online)+len(his.Online) > 0 || len(his.Offline) != 1 {
			t.Errorf("her circle is %+v and his %+v: %v", hers, his, err)
		}

		n.check(n.UnblockGuests(ctx, ann.Player))
		n.check(n.Unrelate(ctx, ann.Player, "Bob", store.Follows))
		n.challenge(wish(pest, ""), ann)
		n.pass(time.Second)
		n.ended(store.SeekOpen, anns, bobs)
		n.check(n.Unrelate(ctx, ann.Player, "Bob", store.Blocks))
		n.pass(time.Second)
		n.ended(store.SeekPaired, anns, bobs)
	})
}

func TestSeekingWithdrawsARematchAndAcceptingOneEndsASeek(t *testing.T) {
	n, ctx := alone(t), t.Context()
	ann, bob := n.guest("ann"), n.guest("bob")
	old := n.must(n.Accept(ctx, n.seek(wish(ann, "3+2")).ID, bob)).Game
	n.act(old, ann, (*game.Game).Resign)
	rematch := func(seat game.Seat) {
		_, err := n.play.Rematch(ctx, old, seat.Player, nil)
		n.check(err)
	}
	rematch(ann)
	anns := n.seek(wish(ann, "5+3"))
	if len(n.games(bob)) > 0 {
		t.Error("the rematch is still on offer")
	}
	rematch(bob)
	rematch(ann)
	cats := n.seek(wish(n.guest("cat"), "5+3"))
	n.ended(store.SeekBusy, anns)
	n.ended(store.SeekOpen, cats)
}

func TestBotsPlayManyChallengesAndNoSeeks(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, n node) {
		ctx, bot, ann := t.Context(), n.absent("Ada[bot]"), n.member("Ann")
		n.absent("Off[bot]")
		n.hub.Arrive(live.Bots, bot.Player)
		n.refused("bots-do-not-seek")(n.Seek(ctx, wish(bot, "3+2")))
		n.refused("bots-do-not-seek")(n.Accept(ctx, n.seek(wish(ann, "3+2")).ID, bot))
		o, err := n.Overview(ctx, ann.Player)
		if err != nil || o.Others != 0 || !slices.Equal(o.Bots, []string{"Ada[bot]"}) {
			t.Errorf("Ann sees %+v: %v", o, err)
		}
		own := n.challenge(wish(bot, "1+0"), ann)
		n.pass(2 * grace)
		for i := range 3 {
			n.must(n.Accept(ctx, n.challenge(wish(n.guest(strconv.Itoa(i)), "1+0"), bot).ID, bot))
		}
		if n.must(n.Accept(ctx, own.ID, ann)); len(n.games(bot)) != 4 {
			t.Errorf("the bot has %d games", len(n.games(bot)))
		}
	})
}

func TestErrandsFollowTheGame(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, n node) {
		ctx, ann, bob := t.Context(), n.member("Ann"), n.member("Bob")
		want := func(seat game.Seat, kinds ...ErrandKind) {
			t.Helper()
			errands, err := n.Errands(ctx, seat.Player)
			if err != nil || !slices.EqualFunc(errands, kinds, func(e Errand, kind ErrandKind) bool { return e.Kind == kind }) {
				t.Fatalf("%s has %+v, want the kinds %v: %v", seat.Name, errands, kinds, err)
			}
		}
		seek, slow := n.seek(wish(ann, "3+2")), n.challenge(wish(ann, "3d"), bob)
		want(ann, Seeking, Challenging)
		want(bob, Challenged)
		n.must(n.Withdraw(ctx, slow.ID, ann.Player))

		id := n.must(n.Accept(ctx, seek.ID, bob)).Game
		x, o := n.games(ann)[0].Seats[0], n.games(ann)[0].Seats[1]
		want(x, Ready)
		want(o, Ready)
		n.act(id, x, play.Move("5-5"))
		want(x, Playing)
		want(o, Ready)
		n.act(id, o, play.Move("5-1"))
		want(x, TurnNow)
		n.act(id, x, (*game.Game).ProposeDraw)
		want(o, DrawOffer)
		n.act(id, o, (*game.Game).ProposeDraw)
		want(x)
		_, err := n.play.Rematch(ctx, id, x.Player, nil)
		n.check(err)
		want(x)
		want(o, Rematch)
		n.check(n.Relate(ctx, o.Player, x.Name, store.Blocks))
		want(o)
		n.check(n.Unrelate(ctx, o.Player, x.Name, store.Blocks))
		_, err = n.play.AnswerRematch(ctx, id, o.Player, false)
		n.check(err)

		id = n.must(n.Accept(ctx, n.challenge(wish(ann, ""), bob).ID, bob)).Game
		x, o = n.games(ann)[0].Seats[0], n.games(ann)[0].Seats[1]
		want(x, Turn)
		want(o, Begun)
		n.act(id, x, play.Move("5-5"))
		want(x)
		n.act(id, x, (*game.Game).Undo)
		want(o, UndoOffer)
	})
}

func TestAClosedAccountsChallengeCannotBeAccepted(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, n node) {
		ctx, ann, bob := t.Context(), n.member("Ann"), n.member("Bob")
		challenge := n.challenge(rated(wish(ann, "3d")), bob)
		n.check(n.store.SetClosed(ctx, ann.Player, true))
		n.refused("no-seek")(n.Accept(ctx, challenge.ID, bob))
		n.refused("cannot-challenge")(n.Challenge(ctx, wish(bob, "3d"), "Ann"))
	})
}
