// Package quota counts the pages and searches that may be spent in a day on
// behalf of someone who is not the user, such as an agent or a builder.
//
// # Format
//
// An allowance is the file allowances/NAME.json in the user's state folder: an
// object from a UTC day to the "pages" and "searches" charged to it.
//
// # Promises
//
// A reservation is on disk before [Allowance.Reserve] returns, and only
// [Reservation.Settle] hands any of it back, so a crash cannot overspend.
// Processes that share a name share the count (TestConcurrentReservations). A
// file that cannot be read refuses every reservation (TestDamagedState).
package quota

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/userstate"
)

// Spent is the reason of a reservation that does not fit what is left of the day.
const Spent = "allowance-spent"

// Amount is a number of pages and of searches.
type Amount struct {
	Pages    int `json:"pages"`
	Searches int `json:"searches"`
}

// Within reports whether neither number is above the limit's.
func (a Amount) Within(limit Amount) bool {
	return a.Pages <= limit.Pages && a.Searches <= limit.Searches
}

func (a Amount) minus(b Amount) Amount {
	return Amount{max(a.Pages-b.Pages, 0), max(a.Searches-b.Searches, 0)}
}

// Allowance is one named daily count.
type Allowance struct {
	// Name is a file name, such as "requests".
	Name  string
	Daily Amount
}

// Left returns what can still be reserved on the day of now.
func (a Allowance) Left(now time.Time) (Amount, error) {
	path, err := a.path()
	if err != nil {
		return Amount{}, err
	}
	days, err := read(path)
	if err != nil {
		return Amount{}, err
	}
	return a.Daily.minus(days[dayOf(now)]), nil
}

// Reserve charges all of want to the day of now, or nothing, with the reason [Spent].
func (a Allowance) Reserve(ctx context.Context, want Amount, now time.Time) (*Reservation, error) {
	want, today := want.minus(Amount{}), dayOf(now)
	err := a.update(ctx, func(days dailyUsage) error {
		if left := a.Daily.minus(days[today]); !want.Within(left) {
			return failure.New(Spent, "this needs pages: %d, searches: %d, and today's allowance has pages: %d, searches: %d",
				want.Pages, want.Searches, left.Pages, left.Searches).WithRemedy("ask for less, or wait until 00:00 UTC")
		}
		days[today] = Amount{days[today].Pages + want.Pages, days[today].Searches + want.Searches}
		// A week is kept, so that a clock which is set back finds its day charged.
		oldest := dayOf(now.AddDate(0, 0, -7))
		maps.DeleteFunc(days, func(day string, _ Amount) bool { return day < oldest })
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &Reservation{a, today, want}, nil
}

// Reservation is an amount that has been charged, and may not all be spent.
type Reservation struct {
	from Allowance
	day  string
	held Amount
}

// Settle hands what was not spent back to the day that it was charged to, even
// if ctx is cancelled. A second call hands back nothing.
func (r *Reservation) Settle(ctx context.Context, spent Amount) error {
	unspent := r.held.minus(spent.minus(Amount{}))
	if r.held = (Amount{}); unspent == (Amount{}) {
		return nil
	}
	return r.from.update(context.WithoutCancel(ctx), func(days dailyUsage) error {
		days[r.day] = days[r.day].minus(unspent)
		return nil
	})
}

type dailyUsage map[string]Amount

func dayOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func (a Allowance) path() (string, error) {
	return userstate.Path(filepath.Join("allowances", a.Name+".json"))
}

func (a Allowance) update(ctx context.Context, change func(dailyUsage) error) (err error) {
	path, err := a.path()
	if err != nil {
		return err
	}
	unlock, err := userstate.Lock(ctx, path+".lock")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	days, err := read(path)
	if err == nil {
		err = change(days)
	}
	if err != nil {
		return err
	}
	return userstate.Save(path, days)
}

func read(path string) (days dailyUsage, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return dailyUsage{}, nil
	} else if err == nil {
		err = json.Unmarshal(data, &days)
	}
	if err = cmp.Or(err, days.validate()); err != nil {
		return nil, failure.New("allowance-unreadable", "%s: %v", path, err).
			WithRemedy("mend the file, or delete it to count today from zero")
	}
	return days, nil
}

func (c dailyUsage) validate() error {
	if c == nil {
		return errors.New("it is not an object")
	}
	for day, charged := range c {
		if _, err := time.Parse(time.DateOnly, day); err != nil || !(Amount{}).Within(charged) {
			return errors.New("it does not hold days and their counts")
		}
	}
	return nil
}
