-- A hand as a dealer says it, from its ranks in showdown order. A low ace is rank 1.

create macro rank_word(Rank) as [
    'ace', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten',
    'jack', 'queen', 'king', 'ace'
][Rank];

create macro rank_words(Rank) as rank_word(Rank) || if(Rank = 6, 'es', 's');

create macro rank_letters(Ranks)
as array_to_string(list_transform(Ranks, lambda r: 'A23456789TJQKA'[r]), '');

create macro description_of(Hand, Ranks)
as Hand || case
    when Hand = 'Royal Flush'
        then ''
    when Hand = 'Full House'
        then ', ' || rank_words(Ranks[1]) || ' over ' || rank_words(Ranks[4])
    when Hand = 'Two Pair'
        then ', ' || rank_words(Ranks[1]) || ' and ' || rank_words(Ranks[3])
    when Hand = 'Pair' or Hand like '% of a Kind'
        then ', ' || rank_words(Ranks[1])
    else ', ' || rank_word(Ranks[1]) || ' high'
end;

create macro low_description_of(Hand, Ranks)
as case
    when Hand = 'High Card' then rank_word(Ranks[1]) || '-' || rank_word(Ranks[2]) || ' low'
    else description_of(Hand, Ranks)
end;
