-- How some model ids are spelled for readers, on every benchmark. Any other model is shown by its id.
-- key: base_model
select *
from (
    values
    ('claude', 'Claude'),
    ('gemini', 'Gemini'),
    ('gemini-image', 'Gemini Image'),
    ('glm', 'GLM'),
    ('gpt', 'GPT'),
    ('human', 'Human'),
    ('hunyuan', 'Hunyuan'),
    ('kimi', 'Kimi'),
    ('qwen', 'Qwen'),
    ('qwen-image-edit', 'Qwen Image Edit'),
    ('qwen3b', 'Qwen3B')
) as display_names (base_model, display_name)
