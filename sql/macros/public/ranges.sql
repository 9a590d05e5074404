-- Ranges. What each term means is in RangeTerms, which the Python parser fills.

create macro _number_in(text, ending)
as try_cast(regexp_extract(text, '^([0-9]*\.?[0-9]+)' || ending || '$', 1) as double);

-- The two cards that a text spells, if that is all it is.
create macro _holding_in(text)
as list_filter(
    [_faces(text)],
    lambda faces: len(faces) = 2 and list_max(faces) <= 52 and not regexp_matches(text, '\+\s*$')
)[1];

-- A row for each term, in its Place. The CTE named `given` has the range and the dead cards.
create macro _range_terms(given) as table
    with tidied as (
        select
            regexp_replace(replace(_text.own, '–', '-'), '[\s\pZ]*([:-])[\s\pZ]*', '\1', 'g')
                as Tidy,
            _mask_of(_checked_faces(_text.rest)) as DeadMask,
            _holding_in(_text.own) is not null as IsOneHolding
        from query_table(given)
        where _text.own is not null and _text.rest is not null
    ),

    split as (
        select
            *,
            _if(IsOneHolding, [Tidy], regexp_extract_all(Tidy, '[^\s\pZ,;]+')) as Terms,
            regexp_extract(Tidy, '([^\s,;]*:0,[0-9]+)([\s,;]|$)', 1) as CommaWeight
        from tidied
    ),

    checked as (
        select
            *,
            case
                when len(Terms) = 0 then _says_no_terms()
                when CommaWeight != '' then format(_says_comma_weight(), _quoted(CommaWeight))
            end as Problem
        from split
    ),

    listed as (
        select
            DeadMask,
            IsOneHolding,
            unnest(_if(_raise('bad range: ' || Problem) is null, Terms, null)) as Written,
            generate_subscripts(Terms, 1) as Place
        from checked
    )

    select
        DeadMask,
        Written,
        Place,
        split_part(Written, ':', 1) as Body,
        case
            when not contains(Written, ':') then 1
            else coalesce(
                _number_in(substr(Written, length(Body) + 2), ''),
                _number_in(substr(Written, length(Body) + 2), '%') / 100
            )
        end as TermWeight,
        _number_in(Body, '%') as TopPercent,
        _if(IsOneHolding or not regexp_matches(Body, '[\[\]{}]'), _holding_in(Body), null) as Faces
    from listed;

create macro _range_holdings(given) as table
    with ranked as (
        select
            Class,
            100 * (sum(Combinations) over (order by Equity desc) - Combinations)
            / sum(Combinations) over () as PercentAbove
        from main.HoleCards
    ),

    -- A term names classes, or one holding.
    named as (
        select terms.*, coalesce(known.Class, ranked.Class, _hole_name(Faces)) as Name
        from _range_terms(given) as terms
        left join main.RangeTerms as known on replace(lower(Body), '10', 't') = known.Term
        left join ranked on TopPercent > PercentAbove
    ),

    checked as (
        select *
        from named
        where _raise(case
            when TopPercent > 100 then 'bad range: ' || format(_says_top_share(), _quoted(Body))
            when Name is null and TopPercent is null
                then 'bad range: ' || format(_says_bad_term(), _quoted(Written))
            when TermWeight is null or TermWeight > 1
                then 'bad range: ' || format(_says_bad_weight(), _quoted(Written))
            when Name is null and TopPercent > 0 then _missing('HoleCards')
            when Name = _hole_name(Faces) then _bad_cards(_excess_problem(_excess(Faces)))
        end) is null
    ),

    members as (
        select Hole, Class, CardMask, unnest([Class, Hole]) as Name from main.Holdings
    )

    select Hole, Class, CardMask, arg_max(TermWeight, Place) as Weight
    from checked
    inner join members using (Name)
    where CardMask & DeadMask = 0
    group by Hole, Class, CardMask
    having Weight > 0
    order by CardMask desc;

-- A row for each holding of a range such as 'QQ+,AK,KQs:0.5' that has no dead card: Hole, Class,
-- CardMask and Weight. A term such as 15% reads HoleCards.
create macro range_holdings(range, dead := '') as table
    with _given as (
        select _texts(range, dead) as _text
        where _is_plain(_text)
    )

    select Hole, Class, CardMask, Weight from _range_holdings('_given');
