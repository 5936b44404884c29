export interface QueryProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}
