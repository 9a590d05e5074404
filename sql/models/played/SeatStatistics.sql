-- SeatStatistics: one row per player who had a decision before the flop, from ReplayedActions.
-- Each statistic is its chance, and what takes it. Those of the showdown are in PlayedSeats.
with straddled as (
    select distinct TextIndex, true as IsStraddled
    from ReplayedActions
    where Deed = 'Straddle'
),

decisions as (
    select
        *,
        Deed = 'Fold' as Folds,
        Deed = 'Call' as Calls,
        Deed in ('Bet', 'Raise') as Raises,
        IsFirst and RaisesBefore = 0 and CallsSince = 0 and CanRaise as CanOpen,
        CanOpen and Position in ('CO', 'BTN', 'SB') and IsStraddled is null as CanSteal
    from ReplayedActions
    left join straddled using (TextIndex)
    where Street = 0 and Decision > 0
),

stolen as (
    select TextIndex, true as IsStolen
    from decisions
    where CanSteal and Raises
)

select
    SeatRow,
    max(Calls or Raises)::integer as Vpip,
    if(max(CanRaise), max(Raises)::integer, null) as Pfr,
    _at_first(Step, CanOpen, Raises) as RaiseFirstIn,
    _at_first(Step, IsFirst and RaisesBefore = 0 and ToCall > 0, Calls) as Limp,
    _at_first(Step, IsFirst and RaisesBefore >= 1 and not PostedBlind, Calls) as ColdCall,
    _at_first(Step, RaisesBefore = 1 and CanRaise, Raises) as ThreeBet,
    _at_first(Step, RaisesBefore = 1 and CallsSince > 0 and CanRaise, Raises) as Squeeze,
    _at_first(Step, RaisesBefore = 2 and OwnRaise = 1, Folds) as FoldToThreeBet,
    _at_first(Step, RaisesBefore = 2 and CanRaise, Raises) as FourBet,
    _at_first(Step, RaisesBefore = 3 and OwnRaise = 2, Folds) as FoldToFourBet,
    _at_first(Step, CanSteal, Raises) as Steal,
    _at_first(
        Step,
        IsFirst and RaisesBefore = 1 and CallsSince = 0 and IsStolen and Position in ('SB', 'BB'),
        Folds
    ) as FoldToSteal
from decisions
left join stolen using (TextIndex)
group by SeatRow
