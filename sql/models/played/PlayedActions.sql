-- PlayedActions: one row per action of a hand that balances.
select
    HandKey,
    Step,
    ['Preflop', 'Flop', 'Turn', 'River'][Street + 1] as Street,
    Player,
    if(Deed in ('Fold', 'Check', 'Call', 'Bet', 'Raise'), Deed, 'Post') as Action,
    nullif(Deed, Action) as Posted,
    Amount,
    Added + BetBefore as PotBefore,
    Bets.IsAllIn or (Stakes.IsAllIn and Step = LastStep and Amount > 0) as IsAllIn
from Bets
inner join Stakes using (TextIndex, Seat)
inner join SoundHands using (TextIndex)
