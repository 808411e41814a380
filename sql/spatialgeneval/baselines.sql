-- What a judge that never looks at the image would score.
-- The paper's Random row is near the chance of one guess among five options. But a question counts only if four of five
-- votes are right, which five random votes seldom are. The true letters are skewed, so a judge that always votes for
-- the commonest scores far more. That row is of the questions that are loaded.
-- key: baseline
-- table: Guessing baselines
with chances as (
    select
        1 / 5 as one_vote,
        5 * pow(one_vote, 4) * (1 - one_vote) + pow(one_vote, 5) as four_of_five
),

truths as (
    select distinct
        item,
        truth
    from core.responses
    where benchmark = 'spatialgeneval' and truth is not null
),

letters as (
    select
        truth,
        count(*) / sum(count(*)) over () as share
    from truths
    group by truth
    order by share desc, truth asc
    limit 1
),

listed as (
    select
        'paper' as baseline,
        'The Random row, as the paper prints it' as description,
        0.198::double as accuracy
    union all
    select
        unnest(['one_guess', 'random_votes']) as baseline,
        unnest(['One random guess, repeated in every vote', 'Five random votes, of which four must be right'])
            as description,
        unnest([one_vote, four_of_five]) as accuracy
    from chances
    union all
    select
        'commonest_letter' as baseline,
        'Every vote for ' || truth || ', the commonest true letter' as description,
        share as accuracy
    from letters
)

select * from listed
where (select count(*) from letters) > 0
order by list_position(['paper', 'one_guess', 'random_votes', 'commonest_letter'], baseline)
