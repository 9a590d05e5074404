-- Ranges, read in the steps of cards/ranges.py. It supplies the `_range_` patterns, and fills
-- RangeTerms with the classes that each term names.

create macro _tidy_range(text)
as regexp_replace(
    regexp_replace(
        regexp_replace(
            regexp_replace(replace(text, '–', '-'), _range_spaces(), ' ', 'g'),
            _range_quotes(), '', 'g'
        ),
        _range_joint(), '\1', 'g'
    ),
    _range_braces(), ' \1 ', 'g'
);

-- The terms of a tidy range, each with the weight of its [50]group[/50].
create macro _terms_of(tidy)
as flatten(list_transform(
    regexp_extract_all(
        regexp_replace(tidy, _range_group(), ' \0 ', 'g'), _range_group() || '|' || _range_term()
    ),
    lambda piece: case
        when
            nullif(regexp_extract(piece, _range_group(), 1), '')
            = regexp_extract(piece, _range_group(), 3)
            then list_transform(
                regexp_extract_all(regexp_extract(piece, _range_group(), 2), _range_term()),
                lambda term: term || ':' || regexp_extract(piece, _range_group(), 1) || '%'
            )
        else [piece]
    end
));

-- The cards of a text that is that many cards and nothing else. JK is a class, and AhKh+ nothing.
create macro _cards_in(text, count)
as list_filter(
    [_faces(text)],
    lambda faces: len(faces) = count and list_min(faces) < 52 and list_max(faces) <= 52
    and not regexp_matches(text, '\+\s*$')
)[1];

create macro _term_weight(ending)
as coalesce(
    _if(ending = '', 1, null),
    try_cast(regexp_extract(ending, _range_fraction(), 1) as double),
    try_cast(
        regexp_extract(ending, _range_percent(), 1) || regexp_extract(ending, _range_percent(), 2)
        || 'e-2' as double
    )
);

-- The two ends of 5%-15%, or 0 and 15 for 15%.
create macro _share_ends(body)
as case
    when regexp_matches(body, _range_share()) then [
        try_cast(regexp_extract(body, _range_share(), 1) as double),
        coalesce(try_cast(regexp_extract(body, _range_share(), 2) as double), 0)
    ]
end;

-- A row for each term, in its Place. The CTE named `given` has the range and the dead cards.
create macro _written_terms(given) as table
    with tidied as (
        select
            length(_text.own) > _range_limit() as IsTooLong,
            _tidy_range(_if(IsTooLong, '', _text.own)) as Tidy,
            _cards_in(_if(IsTooLong, '', _text.own), 2) as OneHolding,
            _mask_of(_checked_faces(_text.rest)) as DeadMask
        from query_table(given)
        where _text.own is not null and _text.rest is not null
    ),

    split as (
        select
            *,
            _if(OneHolding is null, _terms_of(Tidy), [_hole_name(OneHolding)]) as Terms,
            regexp_extract(Tidy, _range_decimal_comma(), 1) as CommaWeight
        from tidied
    ),

    checked as (
        select
            *,
            case
                when IsTooLong then format(_says_long_range(), _range_limit())
                when CommaWeight != '' then format(_says_comma_weight(), _quoted(CommaWeight))
                when len(Terms) = 0 then _says_no_terms()
            end as Problem
        from split
    ),

    listed as (
        select
            DeadMask,
            unnest(_if(_raise('bad range: ' || Problem) is null, Terms, null)) as Written,
            generate_subscripts(Terms, 1) as Place
        from checked
    ),

    parted as (select *, regexp_extract(Written, _range_body()) as Body from listed)

    select
        *,
        _term_weight(substr(Written, length(Body) + 1)) as TermWeight,
        _share_ends(Body) as Ends,
        _cards_in(
            regexp_replace(Body, _range_any_card(), ''),
            _if(regexp_matches(Body, _range_any_card()), 1, 2)
        ) as Faces
    from parted;

-- A row for each class, holding or card that a term names, with what is wrong with the term.
create macro _named_terms(given) as table
    with ranked as (
        select
            Class,
            100 * (sum(Combinations) over (order by Equity desc) - Combinations)
            / sum(Combinations) over () as PercentAbove
        from main.HoleCards
    ),

    named as (
        select
            terms.*,
            known.OtherReading,
            coalesce(
                known.Class,
                ranked.Class,
                _if(len(Faces) = 1, _card_name(Faces[1]), _hole_name(Faces))
            ) as Name
        from _written_terms(given) as terms
        left join main.RangeTerms as known on replace(lower(Body), '10', 't') = known.Term
        left join ranked on list_min(Ends) <= PercentAbove and PercentAbove < list_max(Ends)
    )

    select
        *,
        coalesce(
            'bad range: ' || case
                when regexp_matches(Written, _range_bracket())
                    then format(_says_lone_bracket(), _quoted(Written))
                when Name is null and Ends is null then format(_says_bad_term(), _quoted(Written))
                when list_max(Ends) > 100 then format(_says_top_share(), _quoted(Body))
            end,
            _bad_cards(_excess_problem(_excess(Faces))),
            case
                when TermWeight is null or TermWeight > 1
                    then 'bad range: ' || format(_says_bad_weight(), _quoted(Written))
                when Ends is not null and not exists (select 1 from ranked)
                    then _missing('HoleCards')
            end
        ) as Problem
    from named;

create macro _range_holdings(given) as table
    with terms as materialized (select * from _named_terms(given)),

    -- Some tools read 76s+ as 76s-AKs. The rows that only they would have are not IsOurs.
    readings as (
        select Place, TermWeight, DeadMask, Name, true as IsOurs from terms
        union all
        select Place, TermWeight, DeadMask, run.Class, false as IsOurs
        from terms
        inner join main.RangeTerms as run on lower(terms.OtherReading) = run.Term
    ),

    members as (
        select Hole, Class, CardMask, unnest([Class, Hole, Hole[:2], Hole[3:]]) as Name
        from main.Holdings
    ),

    weighted as (
        select
            Hole,
            Class,
            CardMask,
            any_value(CardMask & DeadMask = 0) as IsLive,
            coalesce(arg_max(TermWeight, Place) filter (where IsOurs), 0) as Weight,
            _if(arg_max(TermWeight, Place) != Weight, max(Place), null) as UnclearPlace
        from readings
        inner join members using (Name)
        group by Hole, Class, CardMask
    ),

    -- One row, so that neither an empty range nor a caller's filter can skip the checks.
    gathered as (
        select
            list(struct_pack(Hole, Class, CardMask, Weight) order by CardMask desc)
            filter (where IsLive and Weight > 0) as Found,
            min(UnclearPlace) as UnclearPlace
        from weighted
    ),

    marked as (
        select *, contains(Written, '@') and not ends_with(Written, '%') as IsBare from terms
    ),

    judged as (
        select
            arg_min(Problem, Place) as Problem,
            arg_min(Written, Place)
            filter (where IsBare and TermWeight > 0 and TermWeight < 0.01) as Fraction,
            bool_or(IsBare and TermWeight > 0.01) as IsInPercent,
            any_value(format(_says_unclear_plus(), _quoted(Body), Body[:-2], OtherReading))
            filter (where Place = UnclearPlace) as UnclearPlus
        from marked, gathered
    ),

    refused as (
        select
            coalesce(Problem, 'bad range: ' || coalesce(
                _if(
                    IsInPercent,
                    null,
                    format(_says_unclear_weight(), _quoted(Fraction), replace(Fraction, '@', ':'))
                ),
                UnclearPlus
            )) as Refusal
        from judged
    )

    select unnest(_if(_raise(Refusal) is null, Found, null), recursive := true)
    from gathered, refused;

-- A row for each holding of a range such as 'QQ+,AK,KQs:0.5' that has no dead card: Hole, Class,
-- CardMask and Weight. A term such as 15% reads HoleCards.
create macro range_holdings(range, dead := '') as table
    with _given as (
        select _texts(range, dead) as _text
        where _is_plain(_text)
    )

    select Hole, Class, CardMask, Weight from _range_holdings('_given');
