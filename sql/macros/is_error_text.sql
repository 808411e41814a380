-- Whether a reply is what an inference engine or a harness writes in place of one. A judge's replies are a JSON list.
create macro macros.is_error_text(text) as regexp_matches(
    left(text, 300),
    '^[\s"\[<]*(Error|ERROR|error:|LMMS_EVAL_REQUEST_FAILED|Traceback [(]|[\w.]+(Error|Exception):)'
    || '|(?i:^[\s"\[<]*((api|http|(internal )?server|connection|request) ?error|request timed out|rate limit))'
    || '|Failed to obtain answer'
);
