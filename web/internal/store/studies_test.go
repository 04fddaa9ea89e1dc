package store

import "testing"

func TestDraftsExpireBeforeSharedStudies(t *testing.T) {
	withEachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		tick(s)
		draft, renewed, shared := Study{"draft", "", "5-5 {é}"}, Study{"renewed", "", "5-1"}, Study{"shared", "ply=0", "5-3"}
		kept := func(want ...bool) {
			t.Helper()
			for i, study := range []Study{draft, renewed, shared} {
				if got, err := s.Study(ctx, study.ID); err != nil || want[i] && got != study || !want[i] && got != (Study{}) {
					t.Errorf("%s is %v: %v", study.ID, got, err)
				}
			}
		}
		for _, study := range []Study{draft, renewed, shared} {
			check(t, s.SaveStudy(ctx, study))
		}
		cutoff := s.Now()
		check(t, s.SaveStudy(ctx, renewed))
		kept(true, true, true)
		check(t, s.ExpireStudies(ctx, cutoff, false))
		kept(false, true, true)
		check(t, s.ExpireStudies(ctx, cutoff, true))
		kept(false, true, false)
	})
}
