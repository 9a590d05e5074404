-- StreetStatistics: one row per player who had a decision on a flop, turn or river, from
-- ReplayedActions. Each statistic is its chance, and what takes it.
with decisions as (
    select
        *,
        Deed = 'Fold' as Folds,
        Deed in ('Bet', 'Raise') as Raises,
        IsFirst and RaisesBefore = 0 and CanRaise as CanLead
    from ReplayedActions
    where Street > 0 and Decision > 0
),

-- Who led each street as the aggressor. A lead is a c-bet if they led every street before it.
leads as (
    select
        TextIndex,
        max(if(Street = 1, SeatRow, null)) as CBettor,
        coalesce(max(if(Street = 2, SeatRow, null)) = CBettor, false) as LedTurn,
        coalesce(max(if(Street = 3, SeatRow, null)) = CBettor, false) as LedRiver,
        if(LedTurn, if(LedRiver, 3, 2), 1) as LastCBet
    from decisions
    where CanLead and Aggressor = 'Self' and Raises
    group by TextIndex
    having CBettor is not null
)

select
    StreetRow,
    _at_first(
        Step,
        CanLead and Aggressor = 'Self'
        and (Street = 1 or (SeatRow = CBettor and Street <= LastCBet + 1)),
        Raises
    ) as CBet,
    _at_first(Step, RaisesBefore = 1 and Street <= LastCBet, Folds) as FoldToCBet,
    _at_first(Step, RaisesBefore = 1 and Street <= LastCBet and CanRaise, Raises) as RaiseCBet,
    _at_first(Step, CanLead and Aggressor = 'Yet To Act', Raises) as Donk,
    _at_first(Step, CanLead and Aggressor = 'Has Acted', Raises) as Float,
    _at_first(Step, CanLead and Aggressor = 'Nobody' and EarlierAggressor = 'Yet To Act', Raises)
        as Probe,
    _at_first(Step, HasOnlyChecked and RaisesBefore >= 1 and CanRaise, Raises) as CheckRaise
from decisions
left join leads using (TextIndex)
group by StreetRow
