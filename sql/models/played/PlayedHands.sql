-- PlayedHands: one row per hand that balances.
select
    HandKey,
    Site,
    HandId,
    PlayedAt,
    Game,
    Betting,
    TournamentId,
    Currency,
    SmallBlind,
    BigBlind,
    Ante,
    PlayerCount,
    Board,
    Runs,
    if(LowestCard = 0, FlopIndex, null) as FlopIndex,
    Pot,
    Added,
    Fees,
    ['Preflop', 'Flop', 'Turn'][AllInStreet + 1] as AllInStreet,
    File,
    Line
from SoundHands
left join RealFlops using (FlopMask)
