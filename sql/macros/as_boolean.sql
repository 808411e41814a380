-- Whether an answer is yes or no, in any case and with or without a full stop; NULL for any other text.
create macro macros.as_boolean(text) as case
    when lower(rtrim(text, '.')) in ('yes', 'true') then true
    when lower(rtrim(text, '.')) in ('no', 'false') then false
end;
