-- The letter of a multiple-choice option, in upper case; NULL for any other text.
create macro macros.as_letter(text) as case
    when strlen(text) = 1 and upper(text) between 'A' and 'Z' then upper(text)
end;
