CREATE FUNCTION public.details_guard() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF TG_OP = 'INSERT' THEN IF NOT EXISTS (SELECT 1 FROM records WHERE number = NEW.number) THEN RETURN NEW; END IF; END IF; RAISE EXCEPTION 'a stored record is never changed'; END $$;
CREATE FUNCTION public.failures_guard() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF TG_OP = 'INSERT' THEN IF NOT EXISTS (SELECT 1 FROM records WHERE number = NEW.number) THEN RETURN NEW; END IF; END IF; RAISE EXCEPTION 'a stored record is never changed'; END $$;
CREATE FUNCTION public.layouts_guard() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF TG_OP = 'INSERT' THEN IF NOT EXISTS (SELECT 1 FROM layouts WHERE layout = NEW.layout AND position = NEW.position) THEN RETURN NEW; END IF; END IF; RAISE EXCEPTION 'a stored record is never changed'; END $$;
CREATE FUNCTION public.readings_guard() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF TG_OP = 'INSERT' THEN IF NOT EXISTS (SELECT 1 FROM records WHERE number = NEW.number) THEN RETURN NEW; END IF; END IF; RAISE EXCEPTION 'a stored record is never changed'; END $$;
CREATE FUNCTION public.records_guard() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF TG_OP = 'INSERT' THEN IF NOT EXISTS (SELECT 1 FROM records WHERE number = NEW.number OR id = NEW.id) THEN RETURN NEW; END IF; END IF; RAISE EXCEPTION 'a stored record is never changed'; END $$;
CREATE TABLE public.deliveries (
    destination text NOT NULL,
    number bigint NOT NULL
);
CREATE TABLE public.details (
    number bigint NOT NULL,
    document text NOT NULL,
    trace bytea NOT NULL
);
CREATE TABLE public.failures (
    number bigint NOT NULL,
    "position" integer NOT NULL,
    part text NOT NULL,
    key text NOT NULL
);
CREATE TABLE public.layouts (
    layout text NOT NULL,
    "position" integer NOT NULL,
    name text NOT NULL,
    unit text NOT NULL
);
CREATE TABLE public.readings (
    number bigint NOT NULL,
    layout text NOT NULL,
    packed bytea NOT NULL
);
CREATE TABLE public.records (
    number bigint NOT NULL,
    id text NOT NULL,
    serial text NOT NULL,
    product text NOT NULL,
    variant text NOT NULL,
    kind text NOT NULL,
    outcome text NOT NULL,
    operator text NOT NULL,
    lot text NOT NULL,
    station text NOT NULL,
    slot text NOT NULL,
    plan text NOT NULL,
    firmware text NOT NULL,
    started timestamp with time zone NOT NULL,
    seconds double precision NOT NULL
);
CREATE TABLE public.rig_schema (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.runs (
    id text NOT NULL,
    document text NOT NULL
);
INSERT INTO public.details VALUES (1, '{"format":1,"serial":"OLD-1","product":"oceanbattle","variant":"","kind":"production","operator":"李","lot":"L1","station":"vm","slot":"1","plan":"plan 1 (0daf9c4d)","id":"5afb4f0d-9b0f-4cdb-8e78-1181fe2883de","outcome":"PASS","started":"2026-12-25T09:44:34.126228+00:00","seconds":0.005457716000137225,"firmware":"","finished":"2026-12-25T09:44:34.137859+00:00","rig":"0.1.0","trouble":"","failures":[],"unsensed":[],"instruments":[],"steps":[{"name":"gap","outcome":"PASS","tries":[{"ended":"PASS","message":"","seconds":0.00323097799991956,"failures":[],"measurements":[{"name":"gap","verdict":"PASS","value":5.25,"low":4.0,"high":6.0,"unit":"mm","part":"case"},{"name":"maker","verdict":"PASS","text":"深圳"}]}]}]}', '\x');
INSERT INTO public.details VALUES (2, '{"format":1,"serial":"OLD-2","product":"oceanbattle","variant":"","kind":"production","operator":"李","lot":"L1","station":"vm","slot":"1","plan":"plan 1 (0daf9c4d)","id":"73da6da7-71b2-472a-8133-40a4bef98752","outcome":"FAIL","started":"2026-12-25T09:44:35.355148+00:00","seconds":0.00699239799996576,"firmware":"","finished":"2026-12-25T09:44:35.367689+00:00","rig":"0.1.0","trouble":"","failures":[{"part":"case","message":"gap was 9.5 mm, expected 4 to 6","key":""}],"unsensed":[],"instruments":[],"steps":[{"name":"gap","outcome":"FAIL","tries":[{"ended":"PASS","message":"","seconds":0.0035415390000252955,"failures":[],"measurements":[{"name":"gap","verdict":"FAIL","value":9.5,"low":4.0,"high":6.0,"unit":"mm","part":"case"},{"name":"maker","verdict":"PASS","text":"深圳"}]}]}]}', '\x');
INSERT INTO public.failures VALUES (2, 0, 'case', '');
INSERT INTO public.layouts VALUES ('afab87021e668e7fc200c5a3', 0, 'gap', 'mm');
INSERT INTO public.readings VALUES (1, 'afab87021e668e7fc200c5a3', '\x000000000000154000000000000010400000000000001840');
INSERT INTO public.readings VALUES (2, 'afab87021e668e7fc200c5a3', '\x000000000000234000000000000010400000000000001840');
INSERT INTO public.records VALUES (1, '5afb4f0d-9b0f-4cdb-8e78-1181fe2883de', 'OLD-1', 'oceanbattle', '', 'production', 'PASS', '李', 'L1', 'vm', '1', 'plan 1 (0daf9c4d)', '', '2026-12-25 17:44:34.126228+08', 0.005457716000137225);
INSERT INTO public.records VALUES (2, '73da6da7-71b2-472a-8133-40a4bef98752', 'OLD-2', 'oceanbattle', '', 'production', 'FAIL', '李', 'L1', 'vm', '1', 'plan 1 (0daf9c4d)', '', '2026-12-25 17:44:35.355148+08', 0.00699239799996576);
INSERT INTO public.rig_schema VALUES ('0001');
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (destination);
ALTER TABLE ONLY public.details
    ADD CONSTRAINT details_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.failures
    ADD CONSTRAINT failures_pkey PRIMARY KEY (number, "position");
ALTER TABLE ONLY public.layouts
    ADD CONSTRAINT layouts_pkey PRIMARY KEY (layout, "position");
ALTER TABLE ONLY public.readings
    ADD CONSTRAINT readings_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.rig_schema
    ADD CONSTRAINT rig_schema_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX records_by_id ON public.records USING btree (id);
CREATE INDEX records_by_time ON public.records USING btree (started, number);
CREATE INDEX records_by_unit ON public.records USING btree (serial, product, kind, started, number, outcome);
CREATE TRIGGER details_all BEFORE TRUNCATE ON public.details FOR EACH STATEMENT EXECUTE FUNCTION public.details_guard();
CREATE TRIGGER details_rows BEFORE INSERT OR DELETE OR UPDATE ON public.details FOR EACH ROW EXECUTE FUNCTION public.details_guard();
CREATE TRIGGER failures_all BEFORE TRUNCATE ON public.failures FOR EACH STATEMENT EXECUTE FUNCTION public.failures_guard();
CREATE TRIGGER failures_rows BEFORE INSERT OR DELETE OR UPDATE ON public.failures FOR EACH ROW EXECUTE FUNCTION public.failures_guard();
CREATE TRIGGER layouts_all BEFORE TRUNCATE ON public.layouts FOR EACH STATEMENT EXECUTE FUNCTION public.layouts_guard();
CREATE TRIGGER layouts_rows BEFORE INSERT OR DELETE OR UPDATE ON public.layouts FOR EACH ROW EXECUTE FUNCTION public.layouts_guard();
CREATE TRIGGER readings_all BEFORE TRUNCATE ON public.readings FOR EACH STATEMENT EXECUTE FUNCTION public.readings_guard();
CREATE TRIGGER readings_rows BEFORE INSERT OR DELETE OR UPDATE ON public.readings FOR EACH ROW EXECUTE FUNCTION public.readings_guard();
CREATE TRIGGER records_all BEFORE TRUNCATE ON public.records FOR EACH STATEMENT EXECUTE FUNCTION public.records_guard();
CREATE TRIGGER records_rows BEFORE INSERT OR DELETE OR UPDATE ON public.records FOR EACH ROW EXECUTE FUNCTION public.records_guard();
