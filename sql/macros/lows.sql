-- The low rankings. Each reads five cards by the high rules, with some features withheld, and
-- the weaker reading is the better low.

-- Ace-to-five: straights and flushes do not count, and pairs count against.
create macro ace_to_five_hand_of(MaxRank, RankPattern, MaxPair, MinPair, Max3or4)
as hand_of(score_of(MaxRank, null, 0, null, RankPattern, MaxPair, MinPair, Max3or4));

-- Its ace is low: rank 1.
create macro ace_to_five_ranks(RankKey)
as list_transform(
    list_reverse_sort(list_transform(
        ranks_by_group(RankKey), lambda r: 100 * _rank_count(RankKey, r) + if(r = 14, 1, r)
    )),
    lambda sortable: (sortable % 100)::integer
);

-- In a split pot, a low is five distinct ranks, none over eight.
create macro is_eight_or_better(RankPattern, AceToFiveRanks)
as RankPattern = 50 and AceToFiveRanks[1] <= 8;

-- Deuce-to-seven: the ace is only high. Without SecondCard, A-5-4-3-2 is no straight.
create macro deuce_to_seven_hand_of(
    MaxRank, SpanRank, SCards, RankPattern, MaxPair, MinPair, Max3or4
)
as hand_of(score_of(MaxRank, SpanRank, SCards, null, RankPattern, MaxPair, MinPair, Max3or4));
