-- The ranking rules. Nothing else in the project decides what a hand is or which hand is better.

-- Score: the DAX model's SWITCH(TRUE()), branch for branch, under one more for five of a kind.
-- The ace also plays below the deck's four lowest ranks: A-2-3-4-5, or A-6-7-8-9 in a short deck.
create macro score_of(MaxRank, SpanRank, SCards, SecondCard, RankPattern, MaxPair, MinPair, Max3or4)
as case
    when RankPattern = 100000
        then 1800 + Max3or4
    when SpanRank = 4 and SCards = 5 and RankPattern = 50
        then 1600 + MaxRank
    when SecondCard = _lowest_rank() + 3 and SCards = 5 and RankPattern = 50 and MaxRank = 14
        then 1600 + SecondCard
    when RankPattern = 10010
        then 1400 + Max3or4
    when RankPattern = 1100
        then 1200 + Max3or4
    when SCards = 5
        then 1000 + MaxRank
    when SpanRank = 4 and RankPattern = 50
        then 800 + MaxRank
    when SecondCard = _lowest_rank() + 3 and RankPattern = 50 and MaxRank = 14
        then 800 + SecondCard
    when RankPattern = 1020
        then 600 + Max3or4
    when RankPattern = 210
        then 400 + 10 * MaxPair + MinPair
    when RankPattern = 130
        then 200 + MaxPair
    else MaxRank
end;

-- Hand: the DAX model's second SWITCH.
create macro hand_of(Score)
as case
    when Score > 1800 then 'Five of a Kind'
    when Score = 1614 then 'Royal Flush'
    when Score > 1600 then 'Straight Flush'
    when Score > 1400 then 'Four of a Kind'
    when Score > 1200 then 'Full House'
    when Score > 1000 then 'Flush'
    when Score > 800 then 'Straight'
    when Score > 600 then 'Three of a Kind'
    when Score > 400 then 'Two Pair'
    when Score > 200 then 'Pair'
    else 'High Card'
end;

-- The deck's categories, weakest first. In a short deck a flush beats a full house.
create macro categories()
as ['High Card', 'Pair', 'Two Pair', 'Three of a Kind', 'Straight']
|| if(_lowest_rank() = 6, ['Full House', 'Flush'], ['Flush', 'Full House'])
|| ['Four of a Kind', 'Straight Flush', 'Royal Flush']
|| if(_deck_count() > 1 or _wild_count() > 0, ['Five of a Kind'], []);

-- SCards: wild cards join a flush, unless that would put a second copy of a rank in it.
create macro suited_cards(Suited, Wilds, DistinctRanks)
as if(Suited + Wilds = 5 and DistinctRanks = 5, 5, Suited);

-- The five ranks in the order that settles a showdown within a category.
create macro showdown_ranks(Hand, Score, MaxRank, RanksByGroup)
as case
    when Hand = 'Flush'
        then list_reverse_sort(RanksByGroup)
    when Hand in ('Straight', 'Straight Flush') and Score % 100 < MaxRank
        then list_append(RanksByGroup[2:], MaxRank)
    else RanksByGroup
end;
